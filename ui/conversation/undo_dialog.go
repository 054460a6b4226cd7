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

// undoDialog shows a plan, and carries out that plan and no other.
type undoDialog struct {
	app.Compo

	Undo transcript.Undo
	// OfUndo says that the changes were themselves an undo's.
	OfUndo  bool
	Source  ChangeSource
	Locked  bool
	Locale  locales.Locale
	OnClose func()

	ctx               app.Context
	doubtful          bool
	plan              transcript.Plan
	planning, undoing job.Job
	closed            bool
}

func (d *undoDialog) OnMount(ctx app.Context) {
	d.ctx = ctx
	d.replan()
}

func (d *undoDialog) request() transcript.Undo {
	undo := d.Undo
	undo.Doubtful = d.doubtful
	return undo
}

func (d *undoDialog) replan() {
	source, undo := d.Source, d.request()
	var plan transcript.Plan
	d.planning.Run(dom.Background(d.ctx, func() (err error) {
		plan, err = source.Plan(undo)
		return err
	}), func(err error) { d.plan = dom.Either(err == nil, plan, transcript.Plan{}) })
}

func (d *undoDialog) ready() bool {
	return d.plan.Steps.Total > 0 && !d.planning.Busy() && !d.undoing.Busy() && !d.Locked && !d.closed
}

func (d *undoDialog) confirm() {
	if !d.ready() {
		return
	}
	dom.FinishGesture() // a second click must not answer the next plan
	source, undo, key := d.Source, d.request(), d.plan.Key
	d.undoing.Run(dom.Background(d.ctx, func() error { return source.Undo(undo, key) }), func(err error) {
		if err == nil {
			d.close()
		} else {
			d.replan()
		}
	})
}

func (d *undoDialog) close() {
	d.closed = true
	d.OnClose()
}

func (d *undoDialog) include(ticked bool) {
	if !d.undoing.Busy() {
		d.doubtful = ticked
		d.replan()
	}
}

func (d *undoDialog) Render() app.UI {
	t, plan := changeMessages.In(d.Locale), d.plan
	known := plan.Steps.Total+plan.Skipped.Total > 0
	var progress string
	if !known && d.planning.Err() == nil {
		progress = t.Get("undo.planning")
	} else if known && plan.Steps.Total == 0 {
		progress = t.Get(dom.Either(plan.Doubtful > 0, "undo.onlyDoubtful", "undo.nothing"))
	}
	return &primitives.Modal{
		Open: true, Alert: true, ClassName: "il-undo", CloseLabel: t.Get("undo.close"), OnClose: d.close,
		Title:       t.Get(dom.Either(d.Undo.File == transcript.AllFiles, "undo.title.all", "undo.title.file")),
		Description: t.Get(dom.Either(d.OfUndo, "undo.description.undo", "undo.description.turn")),
		Body: app.Div().Class("il-stack").Body(
			primitives.Problem(t.Error(d.undoing.Err())),
			primitives.Problem(t.Error(d.planning.Err())),
			app.Div().Class("il-undo-status").Role("status").Body(dom.When(progress != "", func() app.UI {
				return app.P().Class("il-problem").Body(dom.Either(known, icon.Info, icon.Spinner).UI(), dom.Text(progress))
			})),
			dom.When(d.Undo.File == transcript.AllFiles && (plan.Doubtful > 0 || d.doubtful), func() app.UI {
				return &primitives.Acknowledgement{
					Label: t.Plural("undo.doubtful", plan.Doubtful), Checked: d.doubtful, Disabled: d.undoing.Busy(), OnChange: d.include,
				}
			}),
			d.files(t, t.Plural("undo.steps", plan.Steps.Total), plan.Steps),
			d.files(t, t.Plural("undo.skipped", plan.Skipped.Total), plan.Skipped),
		),
		Footer: primitives.Actions(
			// An undo that has begun cannot be called off.
			&primitives.Button{Label: t.Get(dom.Either(d.undoing.Busy(), "undo.hide", "undo.cancel")), AutoFocus: true, OnClick: dom.Do(d.close)},
			&primitives.Button{
				Label: t.Get("undo.confirm"), Variant: primitives.Danger, Disabled: !d.ready() && !d.undoing.Busy(), Busy: d.undoing.Busy(), OnClick: dom.Do(d.confirm),
			},
		),
	}
}

func (d *undoDialog) files(t locales.Messages, title string, list transcript.FileList) app.UI {
	return dom.When(list.Total > 0, func() app.UI {
		rows := make([]app.UI, len(list.Files))
		for i, file := range list.Files {
			action, _ := t.Lookup("will." + string(file.Action))
			rows[i] = app.Elem("li").Class("il-file").Body(
				app.Div().Class("il-file-head").Body(fileLine(t, action, file.Diff)), fileNote(file.Note.In(d.Locale.Lang)),
			)
		}
		return app.Div().Class("il-changes").Body(
			app.Elem("h3").Class("il-changes-head").Body(dom.Text(title)),
			app.Elem("ul").Class("il-files").Aria("label", title).Body(rows...),
			dom.When(len(rows) < list.Total, func() app.UI { return fileNote(t.Plural("files.rest", list.Total-len(rows))) }),
		)
	})
}
