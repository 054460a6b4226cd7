package control_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/internal/testkit/seeded"
)

// start makes a confirmed call, and returns once it has ended or is waiting.
func (r *rig) start(ctx context.Context, caller control.Caller) <-chan control.Code {
	done := make(chan control.Code, 1)
	go func() { done <- r.call(ctx, caller, confirmed) }()
	synctest.Wait()
	return done
}

func TestSilenceIsARefusal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, start := newRig(ignore), time.Now()
		if code := r.call(t.Context(), plugin, confirmed); code != control.PermissionDenied || time.Since(start) != control.ConsentTimeout {
			t.Errorf("%q after %v", code, time.Since(start))
		}
	})
}

func TestOnePromptAtATimeAndAShortQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(ignore)
		r.grant("other")
		for range control.MaxWaitingPrompts {
			r.start(t.Context(), plugin)
		}
		if extra := r.start(t.Context(), plugin); len(extra) == 0 || <-extra != control.PermissionDenied {
			t.Error("a call past the queue was not refused at once")
		}
		if other := r.start(t.Context(), control.Plugin("other")); len(other) != 0 {
			t.Error("one plugin's queue crowded out another's call")
		}
		if r.count("ask") != 1 || r.call(t.Context(), plugin, readCall) != "" {
			t.Errorf("events = %v, want one prompt, which holds up no read", r.events)
		}
	})
}

func TestPromptsAreWithdrawn(t *testing.T) {
	for name, withdraw := range map[string]func(*rig, context.CancelFunc){
		"with the grant":  func(r *rig, _ context.CancelFunc) { r.Revoke("p") },
		"with the caller": func(_ *rig, cancel context.CancelFunc) { cancel() },
	} {
		synctest.Test(t, func(t *testing.T) {
			r := newRig(ignore)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			r.start(ctx, plugin)
			r.start(ctx, plugin)
			withdraw(r, cancel)
			synctest.Wait()
			if r.count("PERMISSION_DENIED") != 2 || r.count("ask") != 1 || r.count("run") != 0 {
				t.Errorf("%s: events = %v", name, r.events)
			}
		})
	}
}

func TestRepeatedRefusalsEarnQuiet(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(deny)
		r.grant("other")
		refusals := func(n int) {
			r.answer = deny
			for range n {
				r.call(t.Context(), plugin, confirmed)
			}
			r.answer = allow
		}
		expect := func(caller control.Caller, body string, want control.Code, when string) {
			if got := r.call(t.Context(), caller, body); got != want {
				t.Errorf("%s: %q, want %q", when, got, want)
			}
		}
		for range 2 {
			refusals(control.MaxRefusals - 1)
			expect(plugin, confirmed, "", "when the refusals are not in a row")
		}
		refusals(control.MaxRefusals)
		asked := r.count("ask")
		expect(plugin, confirmed, control.PermissionDenied, "in the quiet period")
		if r.count("ask") != asked {
			t.Error("the user was asked in the quiet period")
		}
		expect(plugin, writeCall, "", "a write in the quiet period")
		expect(control.Plugin("other"), confirmed, "", "another plugin")
		time.Sleep(control.QuietPeriod)
		expect(plugin, confirmed, "", "after the quiet period")
	})
}

func TestFlashingPromptsEarnsQuiet(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(ignore)
		for range 3 * control.MaxRefusals {
			ctx, cancel := context.WithCancel(t.Context())
			done := r.start(ctx, plugin)
			cancel()
			<-done
		}
		if r.count("ask") != control.MaxRefusals {
			t.Errorf("the user saw %d prompts", r.count("ask"))
		}
	})
}

// Whatever the order of events, a call runs exactly when the prompt that is
// showing is allowed, and every call ends in the audit.
func TestOnlyAnAllowRunsACall(t *testing.T) {
	seeded.Check(t, func(rt *rapid.T) {
		events := rapid.SliceOfN(rapid.SampledFrom([]string{"call", "call", "allow", "deny", "revoke", "grant", "leave", "wait"}), 0, 40).Draw(rt, "events")
		var calls, allowed, ran, ended int
		synctest.Test(t, func(t *testing.T) {
			answers := make(chan control.Answer)
			r := newRig(func(ctx context.Context, _ ask.Prompt) (control.Answer, error) {
				select {
				case answer := <-answers:
					return answer, nil
				case <-ctx.Done():
					return control.Answer{Allow: true}, nil
				}
			})
			var callers []context.CancelFunc
			for _, event := range append(events, "revoke") {
				switch event {
				case "call":
					ctx, cancel := context.WithCancel(t.Context())
					calls, callers = calls+1, append(callers, cancel)
					r.start(ctx, plugin)
				case "allow", "deny":
					select {
					case answers <- control.Answer{Allow: event == "allow"}:
						if event == "allow" {
							allowed++
						}
					default:
					}
				case "revoke":
					r.Revoke("p")
				case "grant":
					r.grant("p")
				case "leave":
					if len(callers) > 0 {
						callers[0]()
						callers = callers[1:]
					}
				case "wait":
					time.Sleep(control.ConsentTimeout)
				}
				synctest.Wait()
			}
			ran, ended = r.count("run"), r.count("OK")+r.count("PERMISSION_DENIED")
		})
		if ran != allowed || ended != calls {
			rt.Fatalf("%d allowed but %d ran; %d calls but %d outcomes", allowed, ran, calls, ended)
		}
	})
}
