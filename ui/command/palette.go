package command

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/primitives"
)

// Palette gives slash commands to any form with a text field. Typing "/" offers
// them, and a command line is taken before the form sees it submitted:
//
//	/name           opens a PopupSelectView above the form, or below if that has more room
//	/name argument  picks the option that the argument names, through its gate
//	/unknown        shows an error, and keeps the draft
type Palette struct {
	app.Compo

	Commands []Command
	// Form holds the form. Its first textarea or input is the field.
	Form app.UI
	// Scope is what the commands act on, such as a session's id. A change of it
	// revokes an open popup, and so do Locked and Revision, as for PopupSelectView.
	Scope    string
	Locked   bool
	Revision string
	Locale   locales.Locale

	id      string
	ctx     app.Context
	effects dom.Effects

	overlay overlay
	menu    slashMenu
	unknown *line
	opening *opening
	opened  int // counts the openings
}

// opening is a command being run, with what it was started from.
type opening struct {
	command                Command
	argument, draft, scope string
}

// OnInit implements app.Initializer.
func (p *Palette) OnInit() { p.id = dom.NewID() }

// OnMount implements app.Mounter. Most listeners capture, so that they decide
// before the form's own do.
func (p *Palette) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	p.ctx = ctx
	redrawing := func(handle func(app.Event) (changed bool)) func(app.Event) {
		return func(e app.Event) {
			if handle(e) {
				p.sync()
				ctx.Update()
			}
		}
	}
	p.effects.Add(
		// Any listener lets a render that is due go ahead. Before the field's own handler
		// has read a key, that would write a controlled field's last value over it.
		dom.Listen(p.form(), "input", redrawing(p.onInput)),
		dom.Capture(p.form(), "keydown", redrawing(p.onKeyDown)),
		dom.Capture(p.form(), "submit", redrawing(p.onSubmit)),
		dom.Capture(p.form(), "focusout", redrawing(func(app.Event) bool { return p.menu.hide() })),
		p.overlay.following.Undo,
	)
}

// OnUpdate implements app.Updater.
func (p *Palette) OnUpdate(app.Context) {
	if p.opening != nil && p.opening.scope != p.Scope {
		p.opening = nil
	}
	p.sync()
}

// sync comes before a render, since what that mounts takes the focus at once.
func (p *Palette) sync() {
	p.menu.describe(p.field(), p.id)
	if element := p.JSValue().Get("firstElementChild"); p.opening != nil || p.unknown != nil || p.menu.showing() {
		p.overlay.show(element, p.form())
	} else {
		p.overlay.hide(element)
	}
}

// OnDismount implements app.Dismounter.
func (p *Palette) OnDismount() { p.effects.Undo() }

// Render implements app.Composer.
func (p *Palette) Render() app.UI {
	return app.Div().Class("il-palette").Body(
		app.Div().Class("il-overlay il-root").Attr("popover", "manual").Body(p.offer(messages.In(p.Locale))),
		app.Div().Class("il-field").Body(dom.Slot(p.Form)),
	)
}

func (p *Palette) offer(t locales.Messages) app.UI {
	switch {
	case p.opening != nil:
		return &PopupSelectView{
			Key:      strconv.Itoa(p.opened),
			Command:  p.opening.command,
			Argument: p.opening.argument,
			Locked:   p.Locked,
			Revision: p.Revision,
			Locale:   p.Locale,
			OnClose:  p.onClose,
			owner:    &p.ctx,
		}
	case p.unknown != nil:
		return primitives.Problem(t.Get("command.unknown", "Name", excerpt(p.unknown.name)))
	}
	return dom.When(p.menu.showing(), func() app.UI {
		return p.menu.draw(p.id, t.Get("command.menu"), p.Locale.Lang, p.accept)
	})
}

func (p *Palette) form() app.Value  { return p.JSValue().Get("lastElementChild") }
func (p *Palette) field() app.Value { return p.form().Call("querySelector", "textarea, input") }

func (p *Palette) draft() string { return p.field().Get("value").String() }

func (p *Palette) onInput(e app.Event) bool {
	if !e.Get("target").Equal(p.field()) {
		return false
	}
	changed := p.menu.hide() || p.unknown != nil
	p.unknown = nil
	if typed, ok := parseLine(p.draft()); ok && typed.nameOnly && !p.Locked && e.Get("isTrusted").Bool() {
		p.menu = slashMenu{typed: typed.name, offers: offers(p.Commands, typed.name)}
	}
	return changed || p.menu.showing()
}

func (p *Palette) onKeyDown(e app.Event) bool {
	if !e.Get("target").Equal(p.field()) {
		return false
	}
	switch key := dom.Key(e); {
	case key == "Escape" && !dom.Repeat(e) && (p.menu.showing() || p.unknown != nil || p.opening != nil):
		p.menu.hide()
		p.unknown, p.opening = nil, nil
	case key == "Tab" && p.unknown != nil:
		p.unknown = nil
		return true // and the focus moves on
	case !p.menu.showing() || e.Get("shiftKey").Bool():
		return false
	case key == "ArrowDown":
		p.menu.move(1)
	case key == "ArrowUp":
		p.menu.move(-1)
	case key == "Tab":
		dom.SetValue(p.field(), "/"+p.menu.highlighted().Name+" ")
	case key == "Enter" && !dom.Repeat(e):
		p.accept(p.menu.highlighted())
	default:
		return false
	}
	e.PreventDefault()
	return true
}

// accept completes the draft from the slash menu. A command of the form's own is
// submitted only if it was typed in full, since it may want an argument.
func (p *Palette) accept(command Command) {
	field := p.field()
	typed, _ := parseLine(p.draft())
	_, whole := find([]Command{command}, typed.name)
	p.menu.hide()
	if !command.hasOptions() && !whole {
		dom.SetValue(field, "/"+command.Name+" ")
		return
	}
	dom.SetValue(field, "/"+command.Name)
	field.Get("form").Call("requestSubmit")
}

func (p *Palette) onSubmit(e app.Event) bool {
	draft := p.draft()
	typed, ok := parseLine(draft)
	if !ok {
		return false
	}
	p.menu.hide()
	command, known := find(p.Commands, typed.name)
	if known && !command.hasOptions() {
		return true
	}
	dom.Swallow(e)
	switch {
	case p.Locked:
	case !known:
		p.unknown = &typed
	default:
		p.opened++
		p.opening = &opening{command: command, argument: typed.argument, draft: draft, scope: p.Scope}
	}
	return true
}

func (p *Palette) onClose(why Outcome) {
	closed := p.opening
	p.opening = nil
	if closed == nil {
		return
	}
	if p.sync(); why == Selected && p.draft() == closed.draft {
		dom.SetValue(p.field(), "")
	}
	if why != Abandoned {
		// Deferred, since the field is inert until the gate has gone.
		p.ctx.Defer(func(app.Context) { p.field().Call("focus") })
	}
}
