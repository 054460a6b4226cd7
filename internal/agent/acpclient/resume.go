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
	"github.com/interlock/interlock/preset"
)

// conversation is what a session keeps, to find the agent's own again.
type conversation struct {
	id string
	// confined says that its latest copy is in the private HOME, and carried that it has
	// been on both sides.
	confined, carried, planning bool
}

type mark struct {
	prefix string
	set    *bool
}

// marks lists what may start a resume token, in order.
func (k *conversation) marks() []mark {
	return []mark{{"planning:", &k.planning}, {"carried:", &k.carried}, {"confined:", &k.confined}}
}

// conversation has no id if the session has had none with this agent.
func (c *client) conversation() (kept conversation) {
	token := c.session.Resume()
	for _, m := range kept.marks() {
		token, *m.set = strings.CutPrefix(token, m.prefix)
	}
	var ours bool
	if kept.id, ours = strings.CutPrefix(token, c.name+" "); !ours {
		return conversation{}
	}
	return kept
}

func (c *client) remember(kept conversation) {
	kept.planning = c.planning.Load()
	var token string
	for _, m := range kept.marks() {
		if *m.set {
			token += m.prefix
		}
	}
	if token += c.name + " " + kept.id; token == c.session.Resume() {
		return
	}
	if err := c.session.SetResume(token); err != nil {
		c.log.Warn("the agent's conversation will not outlive its process", "err", err)
	}
}

// remember is for a process that gets a prompt. Before that, there is nothing to load.
func (l *link) remember() {
	last := l.agent.conversation()
	carried := last.id == string(l.id) && (last.carried || last.confined != l.confined)
	l.agent.remember(conversation{id: string(l.id), confined: l.confined, carried: carried})
}

// fetchConversation brings the session's conversation to the side of the sandbox on
// which this process will run, and returns its id. It returns "" if there is none
// to load, as when only an older copy would be found.
func (l *link) fetchConversation() acp.SessionId {
	kept := l.agent.conversation()
	id := kept.id
	if id == "" {
		return ""
	}
	var err error
	switch {
	case kept.confined == l.confined:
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

var errNotPlain = errors.New("its id is not a plain word")

// exportConversation has the agent export it on one side, and import it on the other,
// without its plugins.
func (l *link) exportConversation(id string) error {
	if !plainID.MatchString(id) {
		return errNotPlain
	}
	var exported boundedBuffer
	if err := l.runAside(!l.confined, command{args: []string{"export", id, "--pure"}, stdout: &exported}); err != nil {
		return err
	}
	// The agent outside is given no other conversation than the session's.
	var conversation struct{ Info struct{ ID string } }
	if json.Unmarshal(exported.data, &conversation) != nil || conversation.Info.ID != id {
		return errors.New("the export is not of that conversation")
	}
	return l.runAside(l.confined, command{args: []string{"import", "/dev/stdin", "--pure"}, stdin: bytes.NewReader(exported.data)})
}

// runAside runs one of the agent's own commands.
func (l *link) runAside(confined bool, cmd command) (err error) {
	ctx, cancel := context.WithTimeout(l.life, 2*l.agent.timeouts.answer)
	defer cancel()
	var run running
	switch {
	case confined:
		run, err = l.launchConfined(ctx, cmd, false)
	case l.access() != preset.FullAccess:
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
