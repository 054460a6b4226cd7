//go:build !js

package acpclient

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/internal/sandbox/proxy"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// maxRequest bounds what the user is asked to read. A request is never shortened,
// since the part left out would be approved unseen.
const maxRequest = 256_000

// inputDelay is how long after its request a call's input may come.
const inputDelay = time.Second

// request handles the agent's calls. The SDK ends ctx when the agent withdraws one.
func (l *link) request(ctx context.Context, method string, params json.RawMessage) (any, *acp.RequestError) {
	if method != acp.ClientMethodSessionRequestPermission {
		return nil, acp.NewMethodNotFound(method)
	}
	var request acp.RequestPermissionRequest
	if err := json.Unmarshal(params, &request); err != nil {
		return nil, acp.NewInvalidParams(err.Error())
	}
	outcome := acp.NewRequestPermissionOutcomeCancelled()
	if ctx, done, ok := l.beginAsk(ctx); ok {
		defer done()
		if option, ok := l.answer(ctx, request); ok && ctx.Err() == nil {
			outcome = acp.NewRequestPermissionOutcomeSelected(option)
		}
	}
	return acp.RequestPermissionResponse{Outcome: outcome}, nil
}

// beginAsk makes the running turn wait for done, and returns a context that ends
// with the turn or with caller. Outside a turn, nobody is there to answer.
func (l *link) beginAsk(caller context.Context) (ctx context.Context, done func(), ok bool) {
	l.mu.Lock()
	t := l.current
	if ok = t != nil && t.ctx.Err() == nil; ok {
		t.asks.Add(1)
	}
	l.mu.Unlock()
	if !ok {
		return nil, nil, false
	}
	ctx, stop := context.WithCancel(t.ctx)
	unlink, resume := context.AfterFunc(caller, stop), l.excuseSilence()
	return ctx, func() {
		unlink()
		stop()
		resume()
		t.asks.Done()
	}, true
}

// network is the session's policy, with the agent excused while the user decides.
type network struct{ *link }

func (n network) Reach(ctx context.Context, to proxy.Destination) bool {
	defer n.excuseSilence()()
	return n.session.Reach(ctx, to)
}

func (n network) Refused(to proxy.Destination) { n.session.Refused(to) }

// answer returns the option that the host or the user picks, if there is one.
func (l *link) answer(ctx context.Context, request acp.RequestPermissionRequest) (acp.PermissionOptionId, bool) {
	tool := l.feed.requested(request)
	if l.agent.lateInput && tool.input == nil {
		select {
		case <-tool.described:
			tool = l.feed.requested(request)
		case <-time.After(inputDelay): // the call has none
		}
	}
	if allow, ok := l.agent.allowOnce(request.Options, tool.kind); !ok {
		l.fail("notice.noOption", "Title", clip.Line(tool.title, maxTitle))
	} else if l.allows(ctx, tool) {
		l.feed.allowed(tool.id)
		return allow, true
	}
	for _, option := range request.Options {
		if option.Kind == acp.PermissionOptionKindRejectOnce && !slices.Contains(l.agent.raising, option.OptionId) {
			return option.OptionId, true
		}
	}
	return "", false
}

// allows asks the user about all that the sandbox does not contain.
func (l *link) allows(ctx context.Context, t tool) bool {
	who := foreign
	if l.confined {
		who = l.agent.identify(t)
	}
	switch {
	case who == foreign:
		card := t.card()
		card.Note = l.agent.text("request")
		return l.showable(card) && l.session.Ask(ctx, card)
	case who == builtIn && edits(t.kind) && l.access() == preset.ReadOnly && l.needsProject(t):
		return l.askToWrite(ctx, t)
	}
	return true
}

func (t *tool) card() transcript.Entry {
	card := transcript.Entry{Kind: transcript.Request, Title: clip.Line(t.title, maxTitle), Text: t.exactly(), Diffs: t.diffs}
	if strings.HasPrefix(card.Text, card.Title) {
		card.Title = "" // it only repeats the command
	}
	return card
}

// showable reports whether a card is short enough to read, and says so if not.
func (l *link) showable(card transcript.Entry) bool {
	size := len(card.Text)
	for _, diff := range card.Diffs {
		size += len(diff.Path) + len(diff.Hunks)
	}
	if size > maxRequest {
		l.fail("notice.tooLarge", "Limit", clip.Size(maxRequest))
	}
	return size <= maxRequest
}

// allowOnce returns the option that Approve stands for. A kind proves nothing, so
// it takes one that the profile vouches for, or else the only one that claims to
// allow a single call that is not a change of mode.
func (p profile) allowOnce(options []acp.PermissionOption, kind acp.ToolKind) (acp.PermissionOptionId, bool) {
	var claims []acp.PermissionOptionId
	for _, option := range options {
		if option.Kind != acp.PermissionOptionKindAllowOnce || slices.Contains(p.raising, option.OptionId) {
			continue
		}
		// No preset rests on an unknown agent's mode.
		if !p.known() || slices.Contains(p.once, option.OptionId) {
			return option.OptionId, true
		}
		claims = append(claims, option.OptionId)
	}
	if len(claims) != 1 || kind == acp.ToolKindSwitchMode {
		return "", false
	}
	return claims[0], true
}
