package conversation

import (
	"slices"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/job"
	"github.com/interlock/interlock/ui/primitives"
)

// ChangeSource is the backend of a [ChangeList]. Its methods may block. An id is that
// of some transcript.Changes, and a file is a place in their list, counted from 0.
type ChangeSource interface {
	// Files returns more of the list, starting at a place.
	Files(id string, from int) (transcript.FileList, error)
	Diff(id string, file int) (transcript.Diff, error)
	Plan(transcript.Undo) (transcript.Plan, error)
	// Undo must do nothing unless key is still that of its plan.
	Undo(undo transcript.Undo, key string) error
}

// ChangeList shows the files that a turn changed, each with its diff, and undoes
// them after a dialog that lists what that will do.
type ChangeList struct {
	app.Compo

	Changes *transcript.Changes
	// Source may be nil, which leaves only the list.
	Source ChangeSource
	// Locked disables undoing.
	Locked bool
	Locale locales.Locale

	ctx     app.Context
	more    []transcript.File
	loading job.Job
	undoing *transcript.Undo
}

// CompoID implements app.DismountEnforcer. A dialog cannot outlast its subject.
func (l *ChangeList) CompoID() string { return l.changes().ID }

// OnMount implements app.Mounter.
func (l *ChangeList) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	l.ctx = ctx
}

func (l *ChangeList) changes() *transcript.Changes {
	return dom.Either(l.Changes != nil, l.Changes, &transcript.Changes{})
}

// Render implements app.Composer.
func (l *ChangeList) Render() app.UI {
	t, changes := changeMessages.In(l.Locale), l.changes()
	files := slices.Concat(changes.Files, l.more)
	rows := make([]app.UI, len(files))
	for i, file := range files {
		rows[i] = &changeRow{File: file, Undo: transcript.Undo{Changes: changes.ID, File: i}, Source: l.Source, Locked: l.Locked, Locale: l.Locale}
	}
	title := t.Plural(dom.Either(changes.Undo, "files.undone", "files.changed"), changes.Total)

	return app.Div().Class("il-changes il-root").Role("group").Aria("label", title).Body(
		app.Div().Class("il-changes-head").Body(
			app.Elem("span").Class("il-entry-title").Body(dom.Text(title)),
			dom.When(l.Source != nil && changes.Restorable, func() app.UI {
				return &primitives.Button{Label: t.Get("undo.all"), Icon: icon.Undo.UI(), Disabled: l.Locked, OnClick: dom.Do(func() { l.ask(transcript.AllFiles) })}
			}),
		),
		app.Elem("ul").Class("il-files").TabIndex(-1).OnClick(l.onListClick).Body(rows...),
		dom.When(len(files) < changes.Total, func() app.UI {
			rest := changes.Total - len(files)
			if l.Source == nil {
				return fileNote(t.Plural("files.rest", rest))
			}
			return &primitives.Button{Label: t.Plural("files.more", rest), Variant: primitives.Quiet, Busy: l.loading.Busy(), OnClick: dom.Do(l.loadMore)}
		}),
		primitives.Problem(t.Error(l.loading.Err())),
		dom.When(l.undoing != nil, func() app.UI {
			return &undoDialog{Undo: *l.undoing, OfUndo: changes.Undo, Source: l.Source, Locked: l.Locked, Locale: l.Locale, OnClose: func() { l.undoing = nil }}
		}),
	)
}

func (l *ChangeList) onListClick(ctx app.Context, e app.Event) {
	place, _ := dom.Closest(e, "data-undo-file")
	if file, err := strconv.Atoi(place); err == nil {
		l.ask(file)
	} else {
		ctx.PreventUpdate()
	}
}

func (l *ChangeList) ask(file int) {
	if l.undoing == nil && !l.Locked && l.Source != nil {
		l.undoing = &transcript.Undo{Changes: l.changes().ID, File: file}
	}
}

func (l *ChangeList) loadMore() {
	if l.loading.Busy() {
		return
	}
	source, changes, from := l.Source, l.changes(), len(l.changes().Files)+len(l.more)
	var page transcript.FileList
	l.loading.Run(dom.Background(l.ctx, func() (err error) {
		page, err = source.Files(changes.ID, from)
		return err
	}), func(error) {
		l.more = append(l.more, page.Files...)
		// The button is about to go.
		if root := l.JSValue(); from+len(page.Files) >= changes.Total && root.Call("matches", ":focus-within").Bool() {
			root.Call("querySelector", ".il-files").Call("focus", map[string]any{"preventScroll": true})
		}
	})
}
