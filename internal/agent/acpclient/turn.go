//go:build !js

package acpclient

import (
	"context"
	"errors"
	"sync"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// turn is one prompt that the agent is working on.
type turn struct {
	// ctx ends when the turn is stopped or over, and open requests end with it.
	ctx  context.Context
	stop context.CancelCauseFunc
	asks sync.WaitGroup
}

func (l *link) turn(ctx context.Context, text string, under preset.Name) error {
	err := l.prepare(ctx, under)
	var reason acp.StopReason
	prepared := err == nil
	if prepared && ctx.Err() == nil {
		reason, err = l.prompt(ctx, text)
	}
	l.feed.settle()
	switch reason {
	case acp.StopReasonMaxTokens, acp.StopReasonMaxTurnRequests:
		l.feed.notice("", l.agent.text("notice.limit"), "")
	case acp.StopReasonRefusal:
		l.feed.notice("", l.agent.text("notice.refusal"), "")
	}
	// An error such as a model's rate limit is no reason to lose the process.
	if refusal, ok := errors.AsType[*acp.RequestError](err); ok && prepared && !needsLogin(refusal) && l.life.Err() == nil {
		return l.agent.describe(refusal, under.Label()).Err()
	}
	return l.explain(ctx, err)
}

// prepare opens the session, if this process has not, and sets its mode.
func (l *link) prepare(ctx context.Context, under preset.Name) error {
	defer context.AfterFunc(ctx, func() { l.kill(context.Cause(ctx)) })()
	defer l.onSilence(l.agent.timeouts.answer, func() { l.kill(errHung) })()
	if !l.opened {
		if err := l.open(); err != nil {
			return err
		}
		l.opened = true
	}
	if err := l.govern(under); err != nil {
		return err
	}
	if token := l.token(); token != l.session.Resume() {
		if err := l.session.SetResume(token); err != nil {
			l.agent.log.Warn("the agent's conversation will not outlive its process", "err", err)
		}
	}
	return nil
}

// open starts a session, or loads the one that an earlier process had.
func (l *link) open() error {
	hello, err := call[acp.InitializeResponse](l.rpc, acp.AgentMethodInitialize, acp.InitializeRequest{ProtocolVersion: acp.ProtocolVersionNumber})
	switch {
	case err != nil:
		return err
	case hello.ProtocolVersion != acp.ProtocolVersionNumber:
		return errVersion
	case l.agent.outdated(hello.AgentInfo):
		return errOutdated
	}
	request := acp.NewSessionRequest{Cwd: l.agent.workspace.Dir(), McpServers: l.servers(hello.AgentCapabilities.McpCapabilities)}
	if l.id != "" && hello.AgentCapabilities.LoadSession {
		loaded, err := call[acp.LoadSessionResponse](l.rpc, acp.AgentMethodSessionLoad, acp.LoadSessionRequest{
			Cwd: request.Cwd, McpServers: request.McpServers, SessionId: l.id,
		})
		if err == nil {
			l.control = controlOf(loaded.ConfigOptions, loaded.Modes)
			return nil
		}
		l.agent.log.Warn("the agent could not load its conversation", "agent", l.agent.name, "err", clip.Line(err.Error(), 300))
	}
	created, err := call[acp.NewSessionResponse](l.rpc, acp.AgentMethodSessionNew, request)
	if err != nil {
		return err
	}
	if l.session.Resume() != "" {
		l.feed.notice("", l.agent.text("notice.forgot"), "")
	}
	l.id, l.control = created.SessionId, controlOf(created.ConfigOptions, created.Modes)
	return nil
}

func (l *link) prompt(ctx context.Context, text string) (acp.StopReason, error) {
	t := new(turn)
	t.ctx, t.stop = context.WithCancelCause(ctx)
	l.mu.Lock()
	rose := l.rose
	if !rose {
		l.current, l.listening = t, true
	}
	l.mu.Unlock()
	if rose {
		t.stop(nil)
		return "", modeError{errRose}
	}

	over, interrupted := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(interrupted)
		select {
		case <-t.ctx.Done():
			l.interrupt(context.Cause(t.ctx), over)
		case <-over:
		}
	}()
	unwatch := l.onSilence(l.agent.timeouts.quiet, func() { l.feed.notice("", l.agent.text("notice.quiet"), "") })
	response, err := call[acp.PromptResponse](l.rpc, acp.AgentMethodSessionPrompt, acp.PromptRequest{
		SessionId: l.id, Prompt: []acp.ContentBlock{acp.TextBlock(text)},
	})
	unwatch()
	close(over)
	<-interrupted
	if err == nil {
		l.offerToWrite(t.ctx)
	}

	l.mu.Lock()
	l.current = nil
	l.mu.Unlock()
	// Some agents answer a cancelled prompt with an error.
	if t.ctx.Err() != nil && l.life.Err() == nil {
		err = nil
	}
	t.stop(nil)
	t.asks.Wait()
	return response.StopReason, err
}

// interrupt makes the agent end its turn, and returns when it has.
func (l *link) interrupt(cause error, over <-chan struct{}) {
	if errors.Is(cause, agent.ErrLowered) {
		l.kill(cause)
		return
	}
	defer l.killAfter(l.agent.timeouts.cancel, errDeaf)()
	_ = l.rpc.conn.SendNotification(context.Background(), acp.AgentMethodSessionCancel, acp.CancelNotification{SessionId: l.id})
	<-over
}

// update handles a session/update notification.
func (l *link) update(u acp.SessionUpdate) {
	if mode, ok := l.agent.modeIn(u); ok {
		l.modeReported(mode)
		return
	}
	if u.AvailableCommandsUpdate != nil {
		l.session.SetCommands(commandsOf(u.AvailableCommandsUpdate.AvailableCommands))
		return
	}
	l.mu.Lock()
	listening := l.listening
	l.mu.Unlock()
	if listening {
		l.feed.update(u, l.review)
	}
}

// fail is a notice of something that went wrong.
func (l *link) fail(id string, pairs ...string) {
	l.feed.notice(transcript.Failed, l.agent.text(id, pairs...), "")
}
