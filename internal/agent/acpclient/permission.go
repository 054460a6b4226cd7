//go:build !js

package acpclient

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/internal/sandbox/proxy"
	"github.com/interlock/interlock/preset"
)

// inputDelay is how long after its request a call's input may come.
const inputDelay = time.Second

// request handles the agent's calls. The SDK ends ctx when the agent withdraws one.
func (l *link) request(ctx context.Context, method string, params json.RawMessage) (any, *acp.RequestError) {
	if method == acp.ClientMethodElicitationCreate {
		return l.elicit(ctx, params), nil
	}
	if method != acp.ClientMethodSessionRequestPermission {
		return nil, acp.NewMethodNotFound(method)
	}
	var request acp.RequestPermissionRequest
	if err := json.Unmarshal(params, &request); err != nil {
		return nil, acp.NewInvalidParams(err.Error())
	}
	response := permission{Outcome: acp.NewRequestPermissionOutcomeCancelled()}
	if ctx, done, ok := l.beginAsk(ctx); ok {
		defer done()
		if option, answers, ok := l.answer(ctx, request); ok && ctx.Err() == nil {
			response = permission{acp.NewRequestPermissionOutcomeSelected(option), answers}
		}
	}
	return response, nil
}

// permission is the response to a request for it. Answers is Qwen Code's addition.
type permission struct {
	Outcome acp.RequestPermissionOutcome `json:"outcome"`
	Answers map[string]string            `json:"answers,omitempty"`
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
	if !n.used.Load() {
		n.deprived.Store(true)
		return false
	}
	defer n.excuseSilence()()
	return n.session.Reach(ctx, to)
}

func (n network) Refused(to proxy.Destination) {
	if n.used.Load() {
		n.session.Refused(to)
	}
}

// answer returns the option that the host or the user picks, if there is one.
func (l *link) answer(ctx context.Context, request acp.RequestPermissionRequest) (_ acp.PermissionOptionId, answers map[string]string, ok bool) {
	tool := l.feed.requested(request, l.review)
	if l.agent.lateInput && tool.arguments == nil && (tool.input == nil || edits(tool.kind)) {
		select {
		case <-tool.described:
			tool = l.feed.requested(request, l.review)
		case <-time.After(inputDelay): // the call has none
		}
	}
	if allow, ok := l.agent.allowOnce(request.Options, tool.kind); !ok {
		l.fail("notice.noOption", "Title", clip.Line(tool.title, maxTitle))
	} else if questions := qwenQuestionsIn(tool); len(questions) > 0 && l.agent.name == qwen.name {
		if answers = l.askForQwen(ctx, tool, questions); answers != nil {
			return allow, answers, true
		}
	} else if l.allows(ctx, l.propose(tool)) {
		return allow, nil, true
	}
	for _, option := range request.Options {
		if option.Kind == acp.PermissionOptionKindRejectOnce && !slices.Contains(l.agent.raising, option.OptionId) {
			return option.OptionId, nil, true
		}
	}
	return "", nil, false
}

// allows asks the user about all that the sandbox does not contain.
func (l *link) allows(ctx context.Context, p *proposal) bool {
	if plan, ok := l.planOf(p.tool); ok {
		return l.approvesPlan(ctx, p.tool, plan)
	}
	var ask func(context.Context, *proposal) bool
	switch {
	case p.who == foreign:
		ask = l.ask
	case p.who == builtIn && edits(p.kind) && l.access() == preset.ReadOnly && l.needsProject(p.tool):
		ask = l.askToWrite
	case p.who == builtIn && edits(p.kind) && l.agent.planning.Load() && l.needsProject(p.tool):
		ask = l.ask // OpenCode's plan mode yields to the rule that has it ask
	default:
		l.feed.decided(p, true)
		return true
	}
	if !l.showable(l.card(p)) {
		return false
	}
	answered := l.feed.makeWay(func(t *tool) bool { return t.id == p.id })
	allowed := ask(ctx, p)
	l.feed.decided(p, allowed)
	answered(allowed)
	return allowed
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
