//go:build !js

package acpclient

import (
	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/preset"
)

// greet learns what the agent can do.
func (l *link) greet() error {
	hello, err := call[acp.InitializeResponse](l.rpc, acp.AgentMethodInitialize, acp.InitializeRequest{
		ProtocolVersion:    acp.ProtocolVersionNumber,
		ClientCapabilities: acp.ClientCapabilities{Elicitation: &acp.ElicitationCapabilities{Form: &acp.ElicitationFormCapabilities{}}},
	})
	switch {
	case err != nil:
		return err
	case hello.ProtocolVersion != acp.ProtocolVersionNumber:
		return errVersion
	case l.agent.outdated(hello.AgentInfo):
		return errOutdated
	}
	l.can = hello.AgentCapabilities
	return nil
}

// open gives the process its session, if it has none, and passes on what that offers.
func (l *link) open() error {
	if l.opened {
		return nil
	}
	if err := l.greet(); err != nil {
		return err
	}
	// The agent's own follow, if it has any.
	last, _ := l.agent.lastOffer()
	l.setCommands(last.commands)
	session, isNew, err := l.loadOrCreate()
	if err != nil {
		return err
	}
	l.opened, l.control = true, controlOf(session.ConfigOptions, session.Modes)
	pickers := session.pickers()
	l.setPickers(pickers)
	l.session.SetTakesImages(l.can.PromptCapabilities.Image)
	l.agent.noteOffer(func(o *offer) {
		o.images, o.deletes = l.can.PromptCapabilities.Image, l.can.SessionCapabilities.Delete != nil
		if isNew || o.options == nil {
			o.options = optionsOf(pickers)
		}
	})
	return nil
}

// loadOrCreate loads the session that an earlier process had, or else starts one.
func (l *link) loadOrCreate() (session settings, isNew bool, err error) {
	request := acp.NewSessionRequest{Cwd: l.agent.workspace.Dir(), McpServers: l.servers(l.can.McpCapabilities)}
	if l.access() != preset.FullAccess {
		request.Meta = l.agent.askingMeta
	}
	if l.id != "" && l.can.LoadSession {
		session, err = call[settings](l.rpc, acp.AgentMethodSessionLoad, acp.LoadSessionRequest{
			Meta: request.Meta, Cwd: request.Cwd, McpServers: request.McpServers, SessionId: l.id,
		})
		if err == nil {
			return session, false, nil
		}
		l.agent.log.Warn("the agent could not load its conversation", "agent", l.agent.name, "err", clip.Line(err.Error(), 300))
	}
	if session, err = call[settings](l.rpc, acp.AgentMethodSessionNew, request); err != nil {
		return session, true, err
	}
	if l.session.Resume() != "" {
		l.feed.notice("", l.agent.text("notice.forgot"), "")
	}
	l.id = session.SessionID
	return session, true, nil
}

func (l *link) setCommands(commands []agent.Command) {
	l.mu.Lock()
	l.commands = commands
	l.mu.Unlock()
	l.session.SetCommands(l.agent.withPlan(commands))
}
