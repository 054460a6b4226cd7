package control

import (
	"cmp"
	"context"
	"time"

	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/locales"
)

// Consent puts a prompt to a person.
type Consent interface {
	// Ask shows the prompt and waits. When ctx ends it takes the prompt down and
	// returns; ctx has the prompt's deadline, and its cause says why it ended. An
	// error means that nobody could be asked, and refuses the call. A gateway asks
	// one question at a time.
	Ask(ctx context.Context, prompt ask.Prompt) (Answer, error)
}

// Reviser is a [Consent] that can change a prompt while it shows. Any other is
// asked again, if it allows a call whose facts have changed.
type Reviser interface {
	// Revise replaces the prompt, and reports false if none is showing. After true,
	// Ask must not return an Allow that was given to an earlier revision.
	Revise(ask.Prompt) bool
}

// ConsentFunc makes a [Consent] of a function.
type ConsentFunc func(context.Context, ask.Prompt) (Answer, error)

// Ask calls f.
func (f ConsentFunc) Ask(ctx context.Context, prompt ask.Prompt) (Answer, error) {
	return f(ctx, prompt)
}

// Answer is a person's answer to one prompt. The zero value denies.
type Answer struct {
	Allow bool
	// Acknowledged says that the warning's box was ticked. A prompt that is
	// [ask.Prompt.Gated] is refused without it.
	Acknowledged bool
}

// The bounds on how much a plugin can ask of a person.
const (
	// ConsentTimeout is how long a prompt shows before it counts as denied.
	ConsentTimeout = time.Minute
	// ReadingTimeout takes its place where there is a request to go and read.
	ReadingTimeout = 5 * time.Minute
	// MaxWaitingPrompts is the most prompts of one plugin, showing or queued.
	MaxWaitingPrompts = 3
	// After MaxRefusals in a row, a plugin is refused unasked for QuietPeriod.
	MaxRefusals = 5
	QuietPeriod = time.Minute
)

// obtainConsent is steps 4 and 5.
func (g *Gateway) obtainConsent(ctx context.Context, grant *grant, q *question) error {
	if g.config.Consent == nil {
		return deny(audit.NobodyToAsk, "consent.none")
	}
	if err := g.join(grant); err != nil {
		return err
	}
	defer g.leave(grant)

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(grant.standing, cancel)()
	select {
	case g.floor <- struct{}{}:
		defer func() { <-g.floor }()
	case <-ctx.Done():
	}
	if ctx.Err() != nil || grant.standing.Err() != nil {
		return withdrawn()
	}
	// The refusals that earn a quiet period may have come while this one queued.
	if g.quiet(grant) {
		return deny(audit.TooManyPrompts, "consent.quiet")
	}
	// So may a change of its facts.
	prompt, err := q.current()
	if err != nil {
		return err
	}
	q.shown = prompt
	return g.ask(ctx, grant, q)
}

func (g *Gateway) ask(ctx context.Context, grant *grant, q *question) error {
	timeout := ConsentTimeout
	if q.shown.ReadIn != "" {
		timeout = ReadingTimeout
	}
	showing, cancel := context.WithTimeoutCause(ctx, timeout, deny(audit.TimedOut, "consent.timeout"))
	defer cancel()
	answer, err := q.put(showing, g.config.Consent)
	switch {
	// The first three count as refusals, or a plugin could flash prompts without end.
	case ctx.Err() != nil:
		err = withdrawn()
	case showing.Err() != nil:
		err = context.Cause(showing)
	case reasonOf(err) == audit.Outdated:
	case err != nil:
		return &Error{Code: PermissionDenied, Message: locales.TextOf(err), Reason: cmp.Or(reasonOf(err), audit.DialogFailed)}
	case !answer.Allow || q.shown.Gated() && !answer.Acknowledged:
		err = deny(audit.Denied, "consent.denied")
	}
	g.tally(grant, err == nil)
	return err
}

func (g *Gateway) join(grant *grant) error {
	if g.quiet(grant) {
		return deny(audit.TooManyPrompts, "consent.quiet")
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if grant.waiting == MaxWaitingPrompts {
		return deny(audit.TooManyPrompts, "consent.queue")
	}
	grant.waiting++
	return nil
}

func (g *Gateway) leave(grant *grant) {
	g.mu.Lock()
	defer g.mu.Unlock()
	grant.waiting--
}

func (g *Gateway) quiet(grant *grant) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return time.Now().Before(grant.quietUntil)
}

func (g *Gateway) tally(grant *grant, allowed bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	grant.refusals++
	if allowed {
		grant.refusals = 0
	} else if grant.refusals == MaxRefusals {
		grant.refusals, grant.quietUntil = 0, time.Now().Add(QuietPeriod)
	}
}
