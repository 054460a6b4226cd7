//go:build js

package primitives_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/internal/fake"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/uitest"
)

// deletion is a button behind a gate, over a backend that takes its time.
type deletion struct {
	*uitest.Page
	backend      fake.Backend[string]
	gate         primitives.Gate
	removed      bool
	box, confirm uitest.Locator
}

func mountDeletion(t *testing.T, adjust func(*primitives.RiskConfirmation)) *deletion {
	d := &deletion{}
	d.Page = uitest.MountFunc(t, func() app.UI {
		dialog := d.gate.Bind(&primitives.RiskConfirmation{Title: "Delete it?", Description: "It is gone for good.", AcknowledgeLabel: "I know", ConfirmLabel: "Delete"})
		if adjust != nil {
			adjust(dialog)
		}
		return app.Div().Body(dialog, app.If(!d.removed, func() app.UI {
			return &primitives.Button{Label: "Remove", OnClick: func(app.Context, app.Event) {
				d.gate.OpenTask(func() error { return d.backend.Call("delete") })
			}}
		}))
	}, primitives.Styles.CSS)
	d.box, d.confirm = d.Role("checkbox", "I know"), d.Button("Delete")
	d.Button("Remove").Click()
	return d
}

func TestRiskConfirmationIsNamedDescribedAndAccessible(t *testing.T) {
	d := mountDeletion(t, nil)
	d.Role("alertdialog", "Delete it?").WaitFor("d => d.ariaDescribedByElements[0].textContent === 'It is gone for good.'")
	d.Button("Cancel").ExpectFocused()
	d.confirm.ExpectDisabled()
	d.box.Click()
	for _, media := range []uitest.Media{{}, {ForcedColors: true, ReducedMotion: true}} {
		d.SetMedia(media)
		d.ExpectAccessible()
	}
}

func TestEveryWayOutEndsInOneCancel(t *testing.T) {
	cancels := 0
	d := mountDeletion(t, func(r *primitives.RiskConfirmation) {
		cancel := r.OnCancel
		r.OnCancel = func() { cancels++; cancel() }
	})
	for i, leave := range []func(){d.Button("Cancel").Click, d.Button("Close").Click, func() { d.Press("Escape") }, func() { d.ClickAt(mask) }} {
		d.box.ExpectUnchecked().Click()
		leave()
		d.Button("Remove").ExpectFocused().Click()
		if cancels != i+1 {
			t.Fatalf("%d cancels after %d ways out", cancels, i+1)
		}
	}
	d.backend.Expect(t)
}

func TestTheOpeningGestureCannotAnswer(t *testing.T) {
	d := mountDeletion(t, func(r *primitives.RiskConfirmation) { r.InitialFocus = primitives.FocusAcknowledge })
	d.ContinueClick(d.box.Box().Center(), 2)
	d.ContinueClick(d.Button("Cancel").Box().Center(), 3)
	d.ContinueClick(mask, 2)
	d.box.ExpectUnchecked()
	for _, key := range []string{"Enter", "Space"} {
		d.Press("Escape")
		d.Button("Remove").Focus()
		d.Hold(key, 5)
		d.box.ExpectUnchecked().ExpectFocused()
	}
	d.Press("Space", "Enter")
	d.box.ExpectChecked()
	d.backend.Expect(t)
}

// The owner here has no Gate, so only the dialog's own check stands in the way.
func TestEnablingTheButtonInTheDOMAchievesNothing(t *testing.T) {
	confirmed := false
	d := mountDeletion(t, func(r *primitives.RiskConfirmation) { r.OnConfirm = func(app.Context) { confirmed = true } })
	d.confirm.Eval("b => { b.disabled = false }")
	d.confirm.Click()
	// Unticking and confirming within one render must not count either.
	d.box.Click()
	d.Eval("document.querySelector('dialog input').click(), document.querySelector('[data-variant=danger]').click()")
	d.box.ExpectUnchecked()
	if confirmed {
		t.Error("confirmed with the box clear")
	}
}

func TestTheBoxShowsWhatItsOwnerHolds(t *testing.T) {
	d := mountDeletion(t, func(r *primitives.RiskConfirmation) { r.OnAcknowledge = func(bool) {} })
	d.box.Click()
	d.box.ExpectUnchecked()
}

func TestDisabledLeavesCancelWorking(t *testing.T) {
	d := mountDeletion(t, func(r *primitives.RiskConfirmation) { r.Disabled, r.Acknowledged = true, true })
	d.box.ExpectDisabled()
	d.confirm.ExpectDisabled()
	d.Button("Cancel").Click()
	d.Role("alertdialog").ExpectAbsent()
}

func TestASlowConfirmRunsOnceAndAsksAfreshOnFailure(t *testing.T) {
	d := mountDeletion(t, nil)
	d.box.Click()
	d.confirm.Burst(3)
	d.confirm.ExpectDisabled().ExpectFocused()
	d.Press("Enter")
	d.backend.Expect(t, "delete")

	d.backend.Answer(d.Page, errors.New("disk full"))
	d.Role("alert").ExpectText("disk full")
	d.Button("Cancel").ExpectFocused()
	d.box.ExpectUnchecked().Click()
	d.confirm.Click()
	d.Update(func() { d.removed = true }) // the opener goes before the result comes
	d.backend.Answer(d.Page, nil)
	d.Role("alertdialog").ExpectAbsent()
	d.backend.Expect(t, "delete", "delete")
}

func TestAFailureComesIntoViewInATinyWindow(t *testing.T) {
	d := mountDeletion(t, func(r *primitives.RiskConfirmation) { r.Description = strings.Repeat("It is gone for good. ", 20) })
	d.SetViewport(320, 256)
	for range 2 {
		d.box.Click()
		d.CSS(".il-modal-content").Eval("el => { el.scrollTop = 0 }")
		d.confirm.Click()
		d.backend.Answer(d.Page, errors.New("disk full"))
		d.Role("alert").WaitFor("el => { const r = el.getBoundingClientRect(); return el.contains(document.elementFromPoint(r.x + r.width / 2, r.bottom - 4)) }")
	}
}

func TestItsOwnWordsFollowTheLocale(t *testing.T) {
	locale := locales.Locale{Lang: "zh-CN"}
	d := mountDeletion(t, func(r *primitives.RiskConfirmation) { r.Locale, r.ContentClassName = locale, "mine" })
	d.Button("取消").ExpectFocused()
	d.CSS("dialog > .mine").ExpectVisible()
	d.Update(func() {
		locale = locales.Locale{Lang: "fr", Overrides: locales.Catalog{"fr": {"modal.close": "Fermer"}}}
	})
	d.Button("Cancel").ExpectFocused()
	d.Button("Fermer").Click()
}

func TestALinkThatChangesTheAddressRevokes(t *testing.T) {
	d := mountDeletion(t, nil)
	d.box.Click()
	d.Eval(`history.pushState(null, "", "?item=billing")`)
	defer d.Back()
	d.Update(func() {})
	d.Role("alertdialog").ExpectAbsent()
	d.Button("Remove").ExpectFocused()
}

// export is a page whose task can be called off, with callbacks of its own.
type export struct {
	*uitest.Page
	gate    primitives.Gate
	backend fake.Backend[string]
	ctx     context.Context
	heard   []string
	removed bool
}

func startExport(t *testing.T) *export {
	e := &export{}
	hear := func(what string) { e.heard = append(e.heard, what) }
	e.Page = uitest.MountFunc(t, func() app.UI {
		return app.Div().Body(app.P().Role("status").Text(strings.Join(e.heard, " ")), app.If(!e.removed, func() app.UI {
			return e.gate.Bind(&primitives.RiskConfirmation{
				Title: "Export?", AcknowledgeLabel: "I know", ConfirmLabel: "Export",
				OnAcknowledge: func(bool) { hear("tick") }, OnCancel: func() { hear("cancel") }, OnConfirm: func(app.Context) { hear("confirm") },
			})
		}))
	}, primitives.Styles.CSS)
	e.Update(func() {
		e.gate.OpenContext(func(ctx context.Context) error { e.ctx = ctx; return e.backend.Call("export") }, func() { hear("success") })
	})
	e.Role("checkbox").Click()
	e.Button("Export").Click()
	e.Wait("a live context", func() bool { return e.ctx != nil && e.ctx.Err() == nil })
	return e
}

func (e *export) expectEnded() {
	e.Wait("the context to end", func() bool { return e.ctx.Err() != nil })
}

func TestATaskIsCalledOffWithItsDialogAndALateSuccessIsShown(t *testing.T) {
	for want, result := range map[string]error{"tick confirm cancel success": nil, "tick confirm cancel": context.Canceled} {
		e := startExport(t)
		e.Press("Escape")
		e.expectEnded()
		e.backend.Answer(e.Page, result)
		e.Role("status").ExpectText(want)
		e.Close()
	}
}

func TestASuccessClosesTheDialogAndIsHeardOnce(t *testing.T) {
	e := startExport(t)
	e.backend.Answer(e.Page, nil)
	e.Role("status").ExpectText("tick confirm success")
	e.expectEnded()
}

func TestUnmountingCallsATaskOff(t *testing.T) {
	e := startExport(t)
	e.Update(func() { e.removed = true })
	e.expectEnded()
	e.backend.Answer(e.Page, context.Canceled)
	e.Update(func() { e.removed = false })
	e.Role("alertdialog").ExpectAbsent()
}

func TestTypeTheName(t *testing.T) {
	typed := ""
	d := mountDeletion(t, func(r *primitives.RiskConfirmation) {
		r.InitialFocus, r.Incomplete = primitives.FocusBody, typed != "my repo"
		r.Body = app.Input().Aria("label", "Name").OnInput(func(ctx app.Context, _ app.Event) { typed = ctx.JSSrc().Get("value").String() })
	})
	d.Role("textbox").ExpectFocused()
	d.box.Click()
	d.confirm.ExpectDisabled()
	d.Role("textbox").Type("my repo")
	d.confirm.Click()
	d.backend.Expect(t, "delete")
}

func TestRightToLeftMirrorsTheDialog(t *testing.T) {
	d := mountDeletion(t, nil)
	d.Eval("document.documentElement.dir = 'rtl'")
	defer d.Eval("document.documentElement.dir = ''")
	if middle := d.Role("alertdialog").Box().Center().X; d.Button("Close").Box().X > middle || d.box.Box().X < middle {
		t.Error("the close button should be on the left, and the box on the right")
	}
}
