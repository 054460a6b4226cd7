package control

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/locales"
)

// reviewEvery is how often a call is reviewed while its prompt shows. A gateway is
// not told when the state behind its catalog changes.
const reviewEvery = 200 * time.Millisecond

// question keeps one call's prompt true for as long as it is asked.
type question struct {
	bound *boundCall
	shown ask.Prompt
}

func newQuestion(plugin string, op *Operation, bound *boundCall) *question {
	q := &question{bound: bound, shown: ask.Prompt{Plugin: plugin, Operation: op.ID, Description: op.Description}}
	q.shown = q.prompt()
	return q
}

func (q *question) prompt() ask.Prompt {
	prompt, review := q.shown, q.bound.Review
	prompt.Facts, prompt.FullAccess, prompt.Warning, prompt.ReadIn = review.Facts, review.FullAccess, review.Warning, review.ReadIn
	if prompt.Facts == nil {
		prompt.Facts = q.bound.preview()
	}
	return prompt
}

// current reviews the call afresh. It fails if there is no longer the same question
// to ask: a tick for one warning must not stand for another.
func (q *question) current() (ask.Prompt, error) {
	if err := q.bound.review(); err != nil {
		return ask.Prompt{}, &Error{Code: CodeOf(err), Message: locales.TextOf(err), Reason: audit.Outdated}
	}
	prompt := q.prompt()
	if prompt.FullAccess != q.shown.FullAccess || !maps.Equal(prompt.Warning, q.shown.Warning) {
		return ask.Prompt{}, &Error{Code: Conflict, Message: messages.Text("consent.outdated"), Reason: audit.Outdated}
	}
	return prompt, nil
}

// revised returns the next revision, if the facts have changed.
func (q *question) revised() (prompt ask.Prompt, changed bool, err error) {
	prompt, err = q.current()
	prompt.Revision++
	return prompt, err == nil && !slices.EqualFunc(prompt.Facts, q.shown.Facts, sameFact), err
}

func sameFact(a, b ask.Fact) bool {
	return maps.Equal(a.Name, b.Name) && (a.Drifts || maps.Equal(a.Value, b.Value))
}

// put asks until it has a refusal, or an Allow of facts that still hold.
func (q *question) put(ctx context.Context, consent Consent) (Answer, error) {
	for {
		answer, err := q.show(ctx, consent)
		if err != nil || !answer.Allow {
			return answer, err
		}
		prompt, changed, err := q.revised()
		if !changed {
			return answer, err
		}
		q.shown = prompt
	}
}

func (q *question) show(ctx context.Context, consent Consent) (Answer, error) {
	showing, end := context.WithCancelCause(ctx)
	prompt := q.shown
	var following sync.WaitGroup
	following.Go(func() { end(q.follow(showing, consent)) })
	defer following.Wait()
	defer end(nil)

	answer, err := consent.Ask(showing, prompt)
	if showing.Err() != nil {
		return Answer{}, context.Cause(showing)
	}
	return answer, err
}

// follow revises the prompt until ctx ends, or the question does.
func (q *question) follow(ctx context.Context, consent Consent) error {
	reviser, _ := consent.(Reviser)
	ticker := time.NewTicker(reviewEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
		}
		prompt, changed, err := q.revised()
		if err != nil {
			return err
		}
		if changed && reviser != nil && reviser.Revise(prompt) {
			q.shown = prompt
		}
	}
}
