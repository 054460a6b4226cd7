package console

import (
	"cmp"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/job"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/sessions"
)

type editKind int

const (
	renaming editKind = iota + 1
	deleting
)

// edit is an open Rename or Delete dialog, and the session that it is for.
type edit struct {
	kind    editKind
	session wire.Session
}

func (c *console) editDialog() app.UI {
	opened := c.editing
	return dom.When(opened.kind != 0, func() app.UI {
		return &editDialog{
			Edit:    opened,
			Locked:  c.locked(),
			Notice:  c.offlineNotice(),
			Locale:  c.locale,
			OnClose: func() { c.editing = edit{} },
			Rename: func(title string) error {
				return c.socket.do(wire.RenameSession.Call(wire.RenameArgs{SessionID: opened.session.ID, Title: title}), nil)
			},
			Delete: func() error {
				err := c.socket.do(wire.DeleteSession.Call(wire.SessionArgs{SessionID: opened.session.ID}), nil)
				if err == nil {
					c.update(func() { c.leave(opened.session.ID) })
				}
				return err
			},
		}
	})
}

// leave moves on from a session that the user has deleted.
func (c *console) leave(id string) {
	if c.drafts.SetDraft(id, ""); c.view.Session == id {
		c.open("", "replaceState")
	}
}

type editDialog struct {
	app.Compo

	Edit   edit
	Locked bool
	// Notice says why it is locked.
	Notice  string
	Locale  locales.Locale
	Rename  func(title string) error
	Delete  func() error
	OnClose func()

	ctx    app.Context
	saving job.Job
}

const titleFieldID = "session-title"

func (d *editDialog) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	d.ctx = ctx
}

func (d *editDialog) Render() app.UI {
	t := messages.In(d.Locale)
	title := sessions.Title(d.Edit.session.Title, d.Locale)
	problem := primitives.Problem(cmp.Or(d.Notice, t.Error(d.saving.Err())))
	cancel := &primitives.Button{Label: t.Get("dialog.cancel"), OnClick: dom.Do(d.OnClose)}
	confirm := &primitives.Button{Disabled: d.Locked, Busy: d.saving.Busy()}
	modal := &primitives.Modal{
		Open:          true,
		CloseLabel:    t.Get("dialog.close"),
		FallbackFocus: newSessionID,
		OnClose:       d.OnClose,
		Footer:        primitives.Actions(cancel, confirm),
	}

	if d.Edit.kind == deleting {
		modal.Alert, modal.Title, modal.Description = true, t.Get("delete.title"), t.Get("delete.warning")
		modal.Body = app.Div().Class("il-stack").Body(
			app.Div().Class("doomed").Body(app.Elem("bdi").Class("session-title").Text(title), sessions.Number(d.Edit.session.Number)),
			problem,
		)
		cancel.AutoFocus = true
		confirm.Label, confirm.Variant, confirm.OnClick = t.Get("delete.confirm"), primitives.Danger, d.onDelete
		return modal
	}

	modal.Title = t.Get("rename.title")
	modal.Body = app.Div().Class("il-stack").OnKeyDown(d.onKeyDown).Body(
		app.Elem("input").Class("il-input").ID(titleFieldID).Attr("type", "text").Attr("autocomplete", "off").Attr("dir", "auto").
			Attr("placeholder", title).Aria("label", t.Get("rename.field")).Attr("value", d.Edit.session.Title).OnFocus(selectAll),
		problem,
	)
	confirm.Label, confirm.Variant, confirm.OnClick = t.Get("rename.confirm"), primitives.Primary, d.onRename
	return modal
}

func selectAll(ctx app.Context, _ app.Event) { ctx.JSSrc().Call("select") }

func (d *editDialog) onKeyDown(ctx app.Context, e app.Event) {
	if dom.Key(e) == "Enter" {
		e.PreventDefault()
		d.onRename(ctx, e)
	}
}

func (d *editDialog) onRename(app.Context, app.Event) {
	rename, title := d.Rename, dom.ByID(titleFieldID).Get("value").String()
	d.save(func() error { return dom.Either(strings.TrimSpace(title) == "", blankTitle, rename)(title) })
}

func blankTitle(string) error { return messages.Text("rename.blank").Err() }

func (d *editDialog) onDelete(app.Context, app.Event) { d.save(d.Delete) }

func (d *editDialog) save(work func() error) {
	if !d.saving.Busy() {
		d.saving.Run(dom.Background(d.ctx, work), func(err error) {
			if err == nil {
				d.OnClose()
			}
		})
	}
}
