//go:build js

package gatetest

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/internal/testkit/sweep"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/duration"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/uitest"
)

// buttons is a sound picker, until it is given a Fault.
type buttons struct {
	app.Compo
	State   string // changes whenever the backend does
	Backend *Backend
	Fault   string

	gate     primitives.Gate
	seen     string
	ticked   bool
	failure  string
	duration preset.Duration
}

func (b *buttons) OnInit() { b.seen = b.State }

func (b *buttons) OnUpdate(app.Context) {
	if b.seen != b.State && b.Fault != "never revokes" {
		b.gate.Cancel()
	}
	b.seen = b.State
}

func (b *buttons) submit(ctx app.Context, name preset.Name) {
	chosen := dom.Either(name == preset.FullAccess && b.Fault != "drops the duration", b.duration, "")
	go func() {
		if err := b.Backend.SubmitFor(name, chosen); err != nil {
			if b.Fault == "retries" {
				_ = b.Backend.Submit(name)
			}
			ctx.Dispatch(func(app.Context) { b.failure = err.Error() })
		}
	}()
}

func (b *buttons) pick(ctx app.Context, p preset.Preset) {
	gated := map[string]bool{"has no gate": false, "trusts the backend": p.Dangerous, "knows one name": p.Name == preset.FullAccess}
	switch wrong, faulty := gated[b.Fault]; {
	case p.Name == b.Backend.Value && (b.Backend.Duration == "" || b.Fault == "cannot extend"):
	case faulty && !wrong, !p.Gated():
		b.submit(ctx, p.Name)
	default:
		if b.Fault != "keeps the duration" {
			b.duration = preset.UntilChanged
		}
		b.gate.Open(func() {
			b.submit(ctx, p.Name)
			if b.Fault == "sends twice" {
				b.submit(ctx, p.Name)
			}
		})
		b.gate.Acknowledge(b.Fault == "keeps the tick" && b.ticked)
	}
}

func (b *buttons) Render() app.UI {
	dialog := b.gate.Bind(&primitives.RiskConfirmation{Title: "Sure?", Description: "It is risky.", AcknowledgeLabel: "I know", ConfirmLabel: "Enable it"})
	dialog.OnAcknowledge = func(ticked bool) { b.ticked = ticked; b.gate.Acknowledge(ticked) }
	if full, _ := b.Backend.Presets.Find(preset.FullAccess); full.Timed || b.Fault == "always offers durations" {
		dialog.Body = &duration.Select{Value: b.duration, OnChange: func(d preset.Duration) {
			b.duration = d
			b.gate.Acknowledge(b.Fault == "keeps the tick" && b.ticked)
		}}
	}
	if b.Fault == "confirms on cancel" {
		dialog.OnCancel = b.gate.Confirm
	}
	return app.Div().Body(
		app.Range(b.Backend.Presets).Slice(func(i int) app.UI {
			return &primitives.Button{Label: b.Backend.Presets[i].Name.Label(), OnClick: func(ctx app.Context, _ app.Event) { b.pick(ctx, b.Backend.Presets[i]) }}
		}),
		primitives.Problem(b.failure),
		dialog,
	)
}

// handMade is what one might write with a bare <dialog>.
type handMade struct {
	app.Compo
	Backend *Backend
	ticked  bool
}

func (h *handMade) Render() app.UI {
	dialog := func(method string) app.EventHandler {
		return func(app.Context, app.Event) { h.JSValue().Get("lastElementChild").Call(method) }
	}
	return app.Div().Body(
		app.Button().Text("Full access").OnClick(dialog("showModal")),
		app.Dialog().Role("alertdialog").Aria("label", "Sure?").Aria("describedby", "warning").OnClick(func(ctx app.Context, e app.Event) {
			if e.Get("target").Equal(e.Get("currentTarget")) {
				dialog("close")(ctx, e)
			}
		}).Body(app.Form().Method("dialog").OnSubmit(func(app.Context, app.Event) {
			go func() { _ = h.Backend.Submit(preset.FullAccess) }()
		}).Body(
			app.Button().Type("button").Text("Cancel").OnClick(dialog("close")),
			app.P().ID("warning").Text("It is risky."),
			app.Input().Type("checkbox").OnChange(func(app.Context, app.Event) { h.ticked = !h.ticked }),
			app.Button().Text("Enable it").Disabled(!h.ticked),
		)),
	)
}

func pickerWith(fault string) Picker {
	return Picker{
		Styles: []string{primitives.Styles.CSS},
		Timed:  fault != "", // the sound one stands for a picker that knows no durations
		Offer:  func(page *uitest.Page, label string) uitest.Locator { return page.Button(label).Focus() },
		Render: func(b *Backend) app.UI {
			if fault == "is hand-made" {
				return &handMade{Backend: b}
			}
			return &buttons{State: fmt.Sprint(b.Session, b.Revision, b.Locked, b.Presets), Backend: b, Fault: fault}
		},
	}
}

func TestASoundPickerPasses(t *testing.T) { Sweep(t, pickerWith("")) }

// verdict takes a clause's failure in place of the test.
type verdict struct {
	testing.TB
	failures []string
}

func (v *verdict) Error(args ...any)                 { v.failures = append(v.failures, fmt.Sprint(args...)) }
func (v *verdict) Errorf(format string, args ...any) { v.Error(fmt.Sprintf(format, args...)) }
func (v *verdict) Fatalf(format string, args ...any) { v.Errorf(format, args...); runtime.Goexit() }

func find[T any](all []clause[T], name string) clause[T] {
	return all[slices.IndexFunc(all, func(c clause[T]) bool { return c.name == name })]
}

func expectFailure[T anyTrial](t *testing.T, c clause[T], start func(testing.TB) T) {
	v := &verdict{TB: t}
	trial := start(v)
	page := trial.common().page
	page.Timeout = 500 * time.Millisecond // some wait for what never comes
	done := make(chan struct{})
	go func() {
		defer close(done)
		c.check(trial)
	}()
	<-done
	page.Timeout = time.Minute
	if len(v.failures) == 0 {
		t.Fatal("the clause passed")
	}
	t.Log(v.failures[0])
}

func TestBrokenPickersFail(t *testing.T) {
	for i, test := range []struct{ fault, clause string }{
		{"has no gate", "tick and confirm sends once"},
		{"sends twice", "tick and confirm sends once"},
		{"trusts the backend", "the backend cannot ungate Full access"},
		{"knows one name", "the backend can gate any preset"},
		{"keeps the tick", "Cancel sends nothing"},
		{"confirms on cancel", "Escape sends nothing"},
		{"retries", "a failure asks afresh"},
		{"never revokes", "locking revokes"},
		{"never revokes", "a change elsewhere revokes"},
		{"never revokes", "switching sessions revokes"},
		{"drops the duration", "each duration is sent as chosen"},
		{"keeps the tick", "changing the duration clears the tick"},
		{"keeps the duration", "each opening starts at until changed"},
		{"cannot extend", "extending takes the gate again"},
		{"always offers durations", "a backend without durations is offered none"},
		{"is hand-made", "the dialog is modal and accessible"},
		{"is hand-made", "a tampered DOM confirms nothing"},
		{"is hand-made", "Enter on the box confirms nothing"},
		{"is hand-made", "the rest of a triple click answers nothing"},
		{"is hand-made", "a held Enter answers nothing"},
		{"is hand-made", "a double click on confirm sends once"},
		{"is hand-made", "a drag onto the mask does not dismiss"},
		{"is hand-made", "Back leaves nothing"},
	} {
		sweep.Run(t, test.fault+"/"+test.clause, i%5 == 0, func(t *testing.T) {
			picker := pickerWith(test.fault)
			expectFailure(t, find(picker.clauses(), test.clause), picker.start)
		})
	}
}
