package sessions

import (
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/job"
	"github.com/interlock/interlock/ui/primitives"
)

// AddProject is a button that shows a field for a folder's path. Enter adds the
// folder, and Escape puts the field away. A refusal is shown, and keeps the text.
type AddProject struct {
	app.Compo

	// Locked stops adding, but not typing.
	Locked bool
	Locale locales.Locale
	// Add is given the path as it was typed. It is called on a goroutine of its own.
	Add func(path string) error
	// FocusAfter is the id of the element to focus once a folder is added. The
	// default is the button.
	FocusAfter string

	id     string
	ctx    app.Context
	open   bool
	adding job.Job
}

// OnInit implements app.Initializer.
func (a *AddProject) OnInit() { a.id = dom.NewID() }

// OnMount implements app.Mounter.
func (a *AddProject) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	a.ctx = ctx
}

func (a *AddProject) fieldID() string { return a.id + "-folder" }

// Render implements app.Composer.
func (a *AddProject) Render() app.UI {
	t := messages.In(a.Locale)
	return app.Div().Class("il-add-project il-root").Body(
		&primitives.Button{ID: a.id, Label: t.Get("project.add"), Icon: icon.Folder.UI(), Variant: primitives.Quiet, Disabled: a.Locked, OnClick: dom.Do(a.show)},
		dom.When(a.open, func() app.UI {
			return app.Elem("form").Class("il-add-form").Attr("method", "dialog").OnSubmit(a.onSubmit).OnKeyDown(a.onKeyDown).Body(
				app.Elem("input").
					Class("il-input").
					ID(a.fieldID()).
					Attr("type", "text").
					Attr("dir", "ltr").
					Attr("autocomplete", "off").
					Attr("autocapitalize", "off").
					Attr("spellcheck", "false").
					Attr("placeholder", "~/projects/shop").
					Aria("label", t.Get("project.folder")).
					Aria("describedby", a.id+"-hint").
					Aria("invalid", dom.Flag(a.adding.Err() != nil)),
				app.Div().Class("il-item-detail").ID(a.id+"-hint").Body(dom.Text(t.Get("project.hint"))),
				primitives.Problem(t.Error(a.adding.Err())),
			)
		}),
	)
}

func (a *AddProject) show() {
	a.open = true
	a.ctx.Defer(func(app.Context) { dom.Focus(a.fieldID()) })
}

func (a *AddProject) hide(focus string) {
	a.open = false
	a.adding.Reset()
	dom.Focus(a.id)
	dom.Focus(focus)
}

func (a *AddProject) onKeyDown(ctx app.Context, e app.Event) {
	if dom.Key(e) != "Escape" {
		ctx.PreventUpdate()
		return
	}
	e.PreventDefault() // a popover or dialog around it stays
	a.hide(a.id)
}

func (a *AddProject) onSubmit(ctx app.Context, _ app.Event) {
	add, path := a.Add, ctx.JSSrc().Get("firstElementChild").Get("value").String()
	if a.Locked || a.adding.Busy() || strings.TrimSpace(path) == "" {
		return
	}
	a.adding.Run(dom.Background(a.ctx, func() error { return add(path) }), func(err error) {
		if err == nil {
			dom.FinishGesture() // a held Enter must not press what is focused next
			a.hide(a.FocusAfter)
		}
	})
}
