package primitives

import (
	"cmp"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
)

// Focus says where the focus starts in a RiskConfirmation. It never starts on
// the confirm button.
type Focus int

const (
	// FocusCancel is the default: a stray key then changes nothing.
	FocusCancel Focus = iota
	// FocusAcknowledge starts on the checkbox.
	FocusAcknowledge
	// FocusBody starts on the first control in Body.
	FocusBody
)

// RiskConfirmation is an alert dialog whose confirm button works only once its
// box is ticked. [Gate.Bind] fills in its state and callbacks.
type RiskConfirmation struct {
	app.Compo

	// Key says what is being confirmed, such as a record's id. Set it if only Body
	// says that, or if the wording can change while the subject does not.
	Key string
	// Title names the dialog, and Description is its warning.
	Title       string
	Description string
	// AcknowledgeLabel is what the user agrees to by ticking the box.
	AcknowledgeLabel string
	// ConfirmLabel should name the action. If empty, CancelLabel and CloseLabel are
	// "Cancel" and "Close" in Locale.
	ConfirmLabel string
	CancelLabel  string
	CloseLabel   string
	Locale       locales.Locale
	// Body is shown between the warning and the box.
	Body app.UI

	Open         bool
	Acknowledged bool
	// Disabled disables the box and the confirm button. Cancel always works.
	Disabled bool
	// Incomplete disables only the confirm button, while Body still needs input.
	Incomplete bool
	// Busy shows that the confirmed action is running, and Error why it failed.
	Busy  bool
	Error string

	InitialFocus Focus
	// These are as for Modal.
	Prepare          bool
	FallbackFocus    string
	ClassName        string
	ContentClassName string

	OnAcknowledge func(ticked bool)
	// OnCancel is the one end of Cancel, Escape, the close button, the mask and Back.
	OnCancel func()
	// OnConfirm is given a context that lasts until the component is unmounted.
	OnConfirm func(app.Context)

	// stale is set from a callback until the owner's next render. Input can
	// arrive in between, when the fields above may no longer hold.
	stale bool
	ctx   app.Context
	end   func()
}

// OnMount implements app.Mounter.
func (r *RiskConfirmation) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	r.ctx, r.end = dom.WithCancel(ctx)
}

// OnDismount implements app.Dismounter.
func (r *RiskConfirmation) OnDismount() { dom.Call(r.end) }

// OnUpdate implements app.Updater.
func (r *RiskConfirmation) OnUpdate(app.Context) { r.stale = false }

// Render implements app.Composer.
func (r *RiskConfirmation) Render() app.UI {
	if !r.Open && !r.Prepare {
		return &Modal{FallbackFocus: r.FallbackFocus}
	}
	cancel := cmp.Or(r.CancelLabel, messages.In(r.Locale).Get("modal.cancel"))
	return &Modal{
		Open:             r.Open,
		Prepare:          r.Prepare,
		Alert:            true,
		Title:            r.Title,
		Description:      r.Description,
		Icon:             icon.Warning.UI(),
		CloseLabel:       r.CloseLabel,
		Locale:           r.Locale,
		ClassName:        "il-risk " + r.ClassName,
		ContentClassName: r.ContentClassName,
		FallbackFocus:    r.FallbackFocus,
		OnClose:          r.cancel,
		Body: app.Div().Class("il-stack").Body(
			dom.Slot(r.Body),
			&Acknowledgement{
				Label:     r.AcknowledgeLabel,
				Checked:   r.Acknowledged,
				Disabled:  r.Disabled || r.Busy,
				AutoFocus: r.InitialFocus == FocusAcknowledge,
				OnChange:  r.acknowledge,
			},
			Problem(r.Error),
		),
		Footer: Actions(
			&Button{Label: cancel, AutoFocus: r.InitialFocus == FocusCancel, OnClick: dom.Do(r.cancel)},
			&Button{Label: r.ConfirmLabel, Variant: Danger, Disabled: !r.Busy && !r.ready(), Busy: r.Busy, OnClick: dom.Do(r.confirm)},
		),
	}
}

func (r *RiskConfirmation) ready() bool {
	return r.Open && r.Acknowledged && !r.Disabled && !r.Incomplete && !r.Busy
}

func (r *RiskConfirmation) acknowledge(ticked bool) {
	r.stale = true
	if r.OnAcknowledge != nil {
		r.OnAcknowledge(ticked)
	}
}

func (r *RiskConfirmation) cancel() {
	r.stale = true
	dom.Call(r.OnCancel)
}

func (r *RiskConfirmation) confirm() {
	if r.ready() && !r.stale && r.OnConfirm != nil {
		r.stale = true
		r.OnConfirm(r.ctx)
	}
}
