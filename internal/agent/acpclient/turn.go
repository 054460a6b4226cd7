//go:build !js

package acpclient

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// turn is one prompt that the agent is working on.
type turn struct {
	// ctx ends when the turn is stopped or over, and open requests end with it.
	ctx  context.Context
	stop context.CancelCauseFunc
	asks sync.WaitGroup
	// These are for catchFailure, under the link's lock.
	failing bool
	failure *acp.RequestError
}

func (l *link) turn(ctx context.Context, text string, attached []agent.Attachment, under preset.Name) error {
	if err := l.ready(ctx, under); err != nil || ctx.Err() != nil {
		return l.explain(ctx, err)
	}
	blocks, err := l.blocksOf(text, attached)
	if err != nil {
		return err
	}
	l.remember()
	reason, err := l.prompt(ctx, blocks)
	l.remember() // it may have begun to plan, or stopped
	l.feed.settle()
	// An error such as a model's rate limit is no reason to lose the process.
	if refusal, ok := errors.AsType[*acp.RequestError](err); ok && !needsLogin(refusal) && l.life.Err() == nil {
		cause := causeOf(refusal)
		if reason = reasonIn(cause); reason == "" {
			return l.agent.describe(refusal, under.Label()).Err()
		}
		l.conclude(reason, cause)
		return nil
	}
	l.conclude(reason, "")
	return l.explain(ctx, err)
}

// hurry kills the process if ctx ends, or if it does not answer, until stop.
func (l *link) hurry(ctx context.Context) (stop func()) {
	unlink := context.AfterFunc(ctx, func() { l.kill(context.Cause(ctx)) })
	unwatch := l.onSilence(l.agent.timeouts.answer, func() { l.kill(errHung) })
	return func() {
		unwatch()
		unlink()
	}
}

// ready opens the session and takes the user's picks. The mode comes last, since
// another model may bring another mode.
func (l *link) ready(ctx context.Context, under preset.Name) error {
	defer l.hurry(ctx)()
	if err := l.open(); err != nil {
		return err
	}
	missed := l.takePicks()
	if err := l.govern(under); err != nil {
		return err
	}
	l.tellMissed(missed)
	return nil
}

func (l *link) prompt(ctx context.Context, blocks []acp.ContentBlock) (acp.StopReason, error) {
	t := new(turn)
	t.ctx, t.stop = context.WithCancelCause(ctx)
	l.mu.Lock()
	rose := l.rose
	if !rose {
		l.current, l.listening = t, true
		l.notePromptLocked(textOf(blocks[0]))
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
	response, err := call[acp.PromptResponse](l.rpc, acp.AgentMethodSessionPrompt, acp.PromptRequest{SessionId: l.id, Prompt: blocks})
	unwatch()
	close(over)
	<-interrupted
	if err == nil {
		l.offerToWrite(t.ctx)
	}

	l.mu.Lock()
	l.current = nil
	if err == nil && t.failure != nil {
		err = t.failure
	}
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
	if u.ConfigOptionUpdate != nil {
		l.setPickers(settings{ConfigOptions: u.ConfigOptionUpdate.ConfigOptions}.pickers())
	}
	l.mu.Lock()
	listening := l.listening
	l.mu.Unlock()
	switch mode, isMode := l.agent.modeIn(u); {
	case isMode:
		l.modeReported(mode)
	case u.AvailableCommandsUpdate != nil:
		commands := commandsOf(slices.Concat(u.AvailableCommandsUpdate.AvailableCommands, l.agent.unlisted))
		l.agent.noteOffer(func(o *offer) { o.commands = commands })
		l.setCommands(commands)
	case u.UsageUpdate != nil:
		l.reportUsage(u.UsageUpdate)
	case !listening, l.catchFailure(u):
	case u.SessionInfoUpdate != nil:
		title, _ := u.SessionInfoUpdate.Title.Value()
		l.reportTitle(title)
	default:
		l.feed.update(u, l.review)
	}
}

// fail is a notice of something that went wrong.
func (l *link) fail(id string, pairs ...string) {
	l.feed.notice(transcript.Failed, l.agent.text(id, pairs...), "")
}
