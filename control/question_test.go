package control_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/locales"
)

// box is a thing whose facts can change while its deletion is asked about.
type box struct {
	items        atomic.Int32
	gone, warned atomic.Bool
	readIn       string
	deleted      int32
	last         audit.Entry
}

func (b *box) Record(e audit.Entry) error { b.last = e; return nil }

func (b *box) delete(ctx context.Context, person control.Consent) string {
	gateway := control.NewGateway(control.Config{Consent: person, Audit: b, Catalog: []control.Operation{
		control.Define(control.Definition[struct{}, bool]{
			ID: "box/delete", Risk: control.Dangerous, Description: locales.Plain("Delete the box."),
			Review: func(control.Caller, struct{}) (review control.Review, err error) {
				if b.gone.Load() {
					return review, &control.Error{Code: control.NotFound}
				} else if b.warned.Load() {
					review.Warning = locales.Plain("It is fragile.")
				}
				review.ReadIn = b.readIn
				review.Facts = []ask.Fact{{Value: locales.Plain(fmt.Sprint(b.items.Load()))}, {Value: locales.Plain(time.Now().String()), Drifts: true}}
				return review, nil
			},
			Run: func(context.Context, control.Call, struct{}) (bool, error) {
				b.deleted = b.items.Load()
				return true, nil
			},
		}),
	}})
	_ = gateway.Grant("p")
	_, _ = gateway.Invoke(ctx, plugin, control.Request{Operation: "box/delete", Confirm: true})
	return b.last.Outcome + " " + b.last.Reason
}

// reader takes a second over each prompt, and allows it.
type reader struct {
	meanwhile func()
	saw       atomic.Pointer[ask.Prompt]
	asked     int
}

func (r *reader) Ask(ctx context.Context, prompt ask.Prompt) (control.Answer, error) {
	r.asked++
	r.saw.Store(&prompt)
	r.meanwhile()
	select {
	case <-time.After(time.Second):
	case <-ctx.Done():
	}
	return control.Answer{Allow: true, Acknowledged: true}, nil
}

type revisingReader struct{ *reader }

func (r revisingReader) Revise(prompt ask.Prompt) bool { r.saw.Store(&prompt); return true }

func TestWhatRunsIsWhatWasLastShown(t *testing.T) {
	seeded.Check(t, func(rt *rapid.T) {
		changes, revises := rapid.SliceOfN(rapid.IntRange(0, 999), 0, 6).Draw(rt, "after ms"), rapid.Bool().Draw(rt, "revises")
		var b box
		var outcome string
		r := &reader{}
		synctest.Test(t, func(t *testing.T) {
			left := slices.Clone(changes)
			r.meanwhile = func() {
				if len(left) > 0 {
					time.AfterFunc(time.Duration(left[0])*time.Millisecond, func() { b.items.Add(1) })
					left = left[1:]
				}
			}
			if revises {
				outcome = b.delete(t.Context(), revisingReader{r})
			} else {
				outcome = b.delete(t.Context(), r)
			}
		})
		if shown := r.saw.Load().Facts[0].Value.In("en"); outcome != "OK " || shown != strconv.Itoa(int(b.deleted)) {
			rt.Fatalf("%s: %s were shown, and %d deleted", outcome, shown, b.deleted)
		}
		if !revises && r.asked != len(changes)+1 || revises && len(changes) > 0 && changes[0] < 700 && r.asked != 1 {
			rt.Fatalf("asked %d times", r.asked)
		}
	})
}

func TestAPromptEndsWithItsQuestion(t *testing.T) {
	for want, change := range map[string]func(*box){
		"NOT_FOUND outdated": func(b *box) { b.gone.Store(true) },
		"CONFLICT outdated":  func(b *box) { b.warned.Store(true) },
	} {
		synctest.Test(t, func(t *testing.T) {
			b, start := &box{}, time.Now()
			if got := b.delete(t.Context(), &reader{meanwhile: func() { change(b) }}); got != want || time.Since(start) >= time.Second {
				t.Errorf("%q after %v, want %q at once", got, time.Since(start), want)
			}
		})
	}
}

func TestAWarningNeedsTheTickAndARequestTimeToRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, start := &box{readIn: "a"}, time.Now()
		b.warned.Store(true)
		if got := b.delete(t.Context(), control.ConsentFunc(allow)); got != "PERMISSION_DENIED denied" {
			t.Errorf("with no tick: %s", got)
		}
		if got := b.delete(t.Context(), control.ConsentFunc(ignore)); got != "PERMISSION_DENIED timed-out" || time.Since(start) != control.ReadingTimeout {
			t.Errorf("%s after %v", got, time.Since(start))
		}
	})
}

func TestTheAuditTellsRefusalsApart(t *testing.T) {
	broken := func(context.Context, ask.Prompt) (control.Answer, error) {
		return control.Answer{}, errors.New("no display")
	}
	synctest.Test(t, func(t *testing.T) {
		for want, person := range map[string]control.ConsentFunc{
			audit.Denied: deny, audit.TimedOut: ignore, audit.DialogFailed: broken, audit.NobodyToAsk: nil, audit.NoGrant: allow,
		} {
			r := newRig(person)
			if want == audit.NoGrant {
				r.Revoke("p")
			}
			if r.call(t.Context(), plugin, confirmed); len(r.entries) != 1 || r.entries[0].Reason != want || r.entries[0].Call != "" {
				t.Errorf("entries = %+v, want %s", r.entries, want)
			}
		}
	})
}

func TestAWholeNumberHoweverItIsSpelled(t *testing.T) {
	for _, two := range []string{"2", "2.0", "2e0", "0.2E+1", "200e-2"} {
		r := newRig(allow)
		if code := r.call(t.Context(), plugin, withArgs(`{"name":"a","count":`+two+`}`)); code != "" || r.ran[0].Count != 2 {
			t.Errorf("%s: %q, ran %v", two, code, r.ran)
		}
	}
}
