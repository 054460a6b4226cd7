//go:build !js

package acpclient

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent/acpclient/home"
)

// confinedMark starts the resume token of a conversation that is in the private HOME.
const confinedMark = "confined:"

// token returns what the session keeps, to find this process's conversation again.
func (l *link) token() string {
	token := l.agent.name + " " + string(l.id)
	if l.confined {
		return confinedMark + token
	}
	return token
}

// fetchConversation brings the session's conversation to the side of the sandbox on
// which this process will run, and returns its id. It returns "" if there is none
// to load, as when only an older copy would be found.
func (l *link) fetchConversation() acp.SessionId {
	token, wasConfined := strings.CutPrefix(l.session.Resume(), confinedMark)
	id, ours := strings.CutPrefix(token, l.agent.name+" ")
	if !ours {
		return ""
	}
	var err error
	switch {
	case wasConfined == l.confined:
	case l.agent.exports:
		err = l.exportConversation(id)
	case l.agent.known():
		err = l.agent.withHome(func(h *home.Home) error { return h.Carry(l.agent.archive, id, home.Direction(l.confined)) })
	}
	if err != nil {
		l.agent.log.Warn("the conversation could not be carried over", "agent", l.agent.name, "err", err)
		return ""
	}
	return acp.SessionId(id)
}

// plainID cannot be taken for an option.
var plainID = regexp.MustCompile(`^\w[\w-]*$`)

// exportConversation has the agent export it on one side, and import it on the other.
func (l *link) exportConversation(id string) error {
	if !plainID.MatchString(id) {
		return errors.New("its id is not a plain word")
	}
	var exported boundedBuffer
	if err := l.runAside(!l.confined, command{args: []string{"export", id}, stdout: &exported}); err != nil {
		return err
	}
	// The agent outside is given no other conversation than the session's.
	var conversation struct{ Info struct{ ID string } }
	if json.Unmarshal(exported.data, &conversation) != nil || conversation.Info.ID != id {
		return errors.New("the export is not of that conversation")
	}
	return l.runAside(l.confined, command{args: []string{"import", "/dev/stdin"}, stdin: bytes.NewReader(exported.data)})
}

// runAside runs one of the agent's own commands, without its plugins.
func (l *link) runAside(confined bool, cmd command) (err error) {
	ctx, cancel := context.WithTimeout(l.life, 2*l.agent.timeouts.answer)
	defer cancel()
	cmd.args = append(cmd.args, "--pure")
	var run running
	switch {
	case confined:
		run, err = l.launchConfined(ctx, cmd, false)
	case l.confined:
		// The preset is below Full access, so the project's settings must not be read.
		run, err = l.launchUnconfined(ctx, cmd, l.agent.user().Path("."))
	default:
		run, err = l.launchUnconfined(ctx, cmd, l.agent.workspace.Dir())
	}
	if err != nil {
		return err
	}
	status, err := run.Wait()
	if err == nil && status != 0 {
		return exited(status)
	}
	return err
}

// boundedBuffer holds one conversation at most.
type boundedBuffer struct{ data []byte }

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if len(b.data)+len(p) > home.MaxConversation {
		return 0, io.ErrShortBuffer
	}
	b.data = append(b.data, p...)
	return len(p), nil
}
