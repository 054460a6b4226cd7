//go:build !js

package shell

import (
	"regexp"
	"slices"
	"strings"

	"github.com/interlock/interlock/internal/sandbox"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
)

// What programs print when the sandbox is in their way, in the C library's English.
var (
	blockedGit     = regexp.MustCompile(`(?m)^(error|warning|fatal): .*(unable to (unlink|create)|could not write config).*(Device or resource busy|Read-only file system)`)
	blockedWrite   = regexp.MustCompile(`(?i)read-only file system|EROFS|device or resource busy|EBUSY`)
	blockedNetwork = regexp.MustCompile(`(?i)network is unreachable|ENETUNREACH|temporary failure in name resolution|EAI_AGAIN|could not resolve host`)
	missingFile    = regexp.MustCompile(`(?i)no such file|ENOENT|permission denied`)
	absolutePath   = regexp.MustCompile("/[^\\s'\"`:,‘’()]+")
)

// hint explains a failure, if what the command printed shows that the sandbox caused it.
func hint(box *sandbox.Box, under preset.Name, status int, printed string) locales.Text {
	switch {
	case under == preset.WorkspaceWrite && blockedGit.MatchString(printed): // git may go on, and report success
		return messages.Text("hint.git", "Preset", under.Label())
	case status == 0:
		return nil
	case blockedWrite.MatchString(printed) && under == preset.WorkspaceWrite:
		return messages.Text("hint.workspaceWrite", "Preset", under.Label())
	case blockedWrite.MatchString(printed):
		return messages.Text("hint.readOnly", "Preset", under.Label())
	case blockedNetwork.MatchString(printed):
		return messages.Text("hint.network", "Preset", under.Label())
	}
	home, _ := workspace.Resolve("~")
	for line := range strings.Lines(printed) {
		if missingFile.MatchString(line) && slices.ContainsFunc(absolutePath.FindAllString(line, 8), func(path string) bool {
			return box.Hides(strings.Replace(path, sandbox.Home, home, 1))
		}) {
			return messages.Text("hint.hidden", "Preset", under.Label())
		}
	}
	return nil
}
