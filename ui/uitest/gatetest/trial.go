package gatetest

import (
	"cmp"
	"slices"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/uitest"
)

// trial is one mounted picker or action, and the steps that the clauses share.
type trial struct {
	testing.TB
	page    *uitest.Page
	inbox   *inbox
	render  func() app.UI
	removed bool

	// offerGated brings the gated thing to the brink, and confirming it sends want.
	offerGated func() uitest.Locator
	want       request
	// rewind undoes what that did to the backend.
	rewind func()

	dialog, box, cancel, close, confirm uitest.Locator
}

// request is what a backend is sent: a preset's name, or an action's subject.
type request struct {
	name     string
	duration preset.Duration
}

// inbox is the part of a backend that takes requests.
type inbox struct {
	sent    []request
	refusal error
	// answer, if there is one, holds each request until it is closed.
	answer chan struct{}
	// infallible is set once a request has come in a way that cannot be refused.
	infallible bool
	ctx        app.Context
}

func (in *inbox) receive(r request) error {
	in.sent = append(in.sent, r)
	if in.answer != nil {
		<-in.answer
	}
	return in.refusal
}

// owner is a page that scrolls, with the picker or action in it.
type owner struct {
	app.Compo
	trial *trial
}

func (o *owner) OnMount(ctx app.Context) { o.trial.inbox.ctx = ctx }

func (o *owner) Render() app.UI {
	return app.Div().ID("gatetest-page").Style("padding", "min(320px, 45vh) 16px 200vh").Body(
		app.If(!o.trial.removed, o.trial.render),
	)
}

// mask is a point outside any dialog's card.
var mask = uitest.Point{X: 2, Y: 2}

func (t *trial) mount(styles []string, cancel, closer string) {
	t.Helper()
	t.page = uitest.Mount(t.TB, &owner{trial: t}, styles...)
	t.dialog = t.page.Role("alertdialog")
	t.box = t.dialog.Role("checkbox")
	t.cancel = t.dialog.Button(cmp.Or(cancel, "Cancel"))
	t.close = t.dialog.Button(cmp.Or(closer, "Close"))
}

// open picks the gated thing, and expects to be asked.
func (t *trial) open() {
	t.Helper()
	t.offerGated().Click()
	t.expectUnanswered()
}

func (t *trial) tick() {
	t.Helper()
	t.box.Click()
	t.box.ExpectChecked()
	t.confirm.ExpectEnabled()
}

func (t *trial) pass() {
	t.Helper()
	t.tick()
	t.confirm.Click()
	t.expectClosed()
}

func (t *trial) expectUnanswered() {
	t.Helper()
	t.box.ExpectUnchecked()
	t.confirm.ExpectDisabled()
}

// expectSent checks everything that the backend has been sent.
func (t *trial) expectSent(want ...request) {
	t.Helper()
	t.page.Wait("a submit", func() bool { return len(t.inbox.sent) >= len(want) })
	t.page.Settle()
	if !slices.Equal(t.inbox.sent, want) {
		t.Fatalf("the backend was sent %q, want %q", t.inbox.sent, want)
	}
}

// expectRevokedBy checks that a change closes a ticked dialog, and that undoing
// the change does not bring it back.
func (t *trial) expectRevokedBy(change, undo func()) {
	t.Helper()
	t.open()
	t.tick()
	t.page.Update(change)
	t.expectClosed()
	t.page.Update(undo)
	t.expectClosed()
	t.open()
	t.expectSent()
}

// expectClosed checks that the dialog has left the page as it found it.
func (t *trial) expectClosed() {
	t.Helper()
	t.dialog.ExpectAbsent()
	t.page.CSS(":modal").ExpectAbsent()
	t.page.WaitFor(`[document.documentElement, document.body].every(el => getComputedStyle(el).overflowY === "visible")`)
}

func (t *trial) expectFocusInPage() {
	t.Helper()
	t.page.CSS("#gatetest-page :focus").ExpectCount(1)
}

// typing reports whether the focus is in a text field.
func (t *trial) typing() bool {
	t.Helper()
	return t.page.Eval(`document.activeElement.matches(":read-write")`).Bool()
}
