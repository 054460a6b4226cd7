package conversation

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/job"
	"github.com/interlock/interlock/ui/primitives"
)

// changeRow is one file of a ChangeList, which handles its undo button.
type changeRow struct {
	app.Compo

	File transcript.File
	// Undo says which file it is.
	Undo   transcript.Undo
	Source ChangeSource
	Locked bool
	Locale locales.Locale

	open    bool
	fetched transcript.Diff
	loading job.Job
}

func (r *changeRow) Render() app.UI {
	t, file := changeMessages.In(r.Locale), r.File
	action, _ := t.Lookup("did." + string(file.Action))
	line := fileLine(t, action, file.Diff)
	head := app.UI(app.Div().Class("il-file-head").Body(line))
	if file.Hunks != "" || r.Source != nil && file.Added+file.Removed > 0 {
		head = app.Elem("button").Class("il-file-head").Attr("type", "button").Aria("expanded", dom.Either(r.open, "true", "false")).
			OnClick(r.toggle).Body(dom.Either(r.loading.Busy(), icon.Spinner, icon.Chevron).UI(), line)
	}
	return app.Elem("li").Class("il-file").Body(
		app.Div().Class("il-file-row").Body(head, dom.When(r.Source != nil && !file.Unkept, func() app.UI {
			return app.Elem("span").Class("il-file-undo").DataSet("undo-file", r.Undo.File).Body(&primitives.Button{
				Label: t.Get("undo.file", "Path", revealLine(file.Path)), Icon: icon.Undo.UI(), IconOnly: true, Variant: primitives.Quiet, Disabled: r.Locked,
			})
		})),
		fileNote(file.Note.In(r.Locale.Lang)),
		dom.When(r.open, func() app.UI {
			return app.Div().Class("il-file-diff").Body(hunks(dom.Either(file.Hunks != "", file.Diff, r.fetched)), primitives.Problem(t.Error(r.loading.Err())))
		}),
	)
}

func (r *changeRow) toggle(ctx app.Context, _ app.Event) {
	if r.open = !r.open; !r.open || r.File.Hunks+r.fetched.Hunks != "" || r.loading.Busy() {
		return
	}
	source, which := r.Source, r.Undo
	var diff transcript.Diff
	r.loading.Run(dom.Background(ctx, func() (err error) {
		diff, err = source.Diff(which.Changes, which.File)
		return err
	}), func(error) { r.fetched = diff })
}
