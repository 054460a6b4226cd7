//go:build !js

package launch

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/interlock/interlock/internal/disk"
	"github.com/interlock/interlock/internal/host/store"
)

// Salvage saves what is readable in the data folder, and says what it saved.
func Salvage(o Options) error {
	plan, err := o.check()
	if err != nil {
		return err
	}
	saved, err := store.Salvage(plan.data, plan.adoption())
	if err != nil {
		return fmt.Errorf("cannot salvage the data folder %q: %w", plan.data, disk.Cause(err))
	}
	_, err = fmt.Fprintf(o.Out, "Sessions saved: %d. Transcript entries saved: %d. Sessions of which only the transcript was saved: %d. Start Interlock as usual.\n"+
		"The damaged files are kept, unchanged, in %s. Deleting a session does not reach them, so remove that folder once you have no use for it.\n",
		saved.Sessions, saved.Entries, saved.Orphans, saved.Original)
	return err
}

// salvageCommand passes on the flags that a format 1 store's sessions would take.
func (o Options) salvageCommand(data string) string {
	command := quote(o.Program) + " --salvage --data " + quote(data)
	if o.Workspace != "" {
		command += " --workspace " + quote(o.Workspace)
	}
	if o.Agent != "" {
		command += " --agent " + quote(o.Agent)
	}
	return command
}

var plainWord = regexp.MustCompile(`^[\w/.:+-]+$`)

// quote makes one word for a POSIX shell.
func quote(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
