package command

import (
	"slices"
	"strconv"
	"strings"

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
//	/unknown        keeps the draft, and offers to send it as a message
//	/tmp is full    starts with a path, so it is a message
//
// With Files, typing "@" completes a path in the same menu.
type Palette struct {
	app.Compo

	Commands []Command
	// Loading says that more Commands are to come. An unknown one then waits for them.
	Loading bool
	// Files returns the paths that match what has been typed after an @, best first. A
	// folder's ends in a slash. It is called on a goroutine of its own, and may be nil.
	Files func(typed string) ([]string, error)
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
	scope   string // Scope, as last seen
	menu    menu
	search  fileSearch
	unknown *unknown
	// allowed is a draft that the user has said is a message, until it changes.
	allowed string
	opening *opening
	opened  int // counts the openings
}

// opening is a command being run, with what it was started from.
type opening struct {
	command         Command
	argument, draft string
}

// OnInit implements app.Initializer.
func (p *Palette) OnInit() { p.id, p.scope = dom.NewID(), p.Scope }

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
		dom.Capture(p.form(), "focusout", redrawing(p.onLeave)),
		dom.Capture(p.form(), "click", redrawing(p.onLeave)),
		p.overlay.following.Undo,
	)
}

// OnUpdate implements app.Updater.
func (p *Palette) OnUpdate(app.Context) {
	if p.scope != p.Scope {
		p.scope, p.opening, p.unknown = p.Scope, nil, nil
		p.menu.hide()
	}
	if p.menu.open == ofCommands {
		p.offerCommands(p.menu.typed)
	}
	p.reconsider()
	p.sync()
}

// sync comes before a render, since what that mounts takes the focus at once.
func (p *Palette) sync() {
	p.menu.describe(p.field(), p.id)
	if element := p.JSValue().Get("firstElementChild"); p.showing() {
		p.overlay.show(element, p.form())
	} else {
		p.overlay.hide(element)
	}
}

func (p *Palette) showing() bool {
	return p.opening != nil || p.unknown != nil || p.menu.showing() || p.filesFailed()
}

func (p *Palette) filesFailed() bool { return p.menu.open == ofFiles && p.search.Err() != nil }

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
		return p.drawUnknown(t)
	case p.filesFailed():
		return primitives.Problem(t.Failure("command.filesFailed", p.search.Err()))
	case !p.menu.showing():
		return dom.Slot(nil)
	case p.menu.open == ofFiles:
		return p.menu.draw(p.id, t.Get("command.files"), func(path string) { p.insertMention(path, false) })
	}
	return p.menu.draw(p.id, t.Get("command.menu"), p.accept)
}

func (p *Palette) form() app.Value  { return p.JSValue().Get("lastElementChild") }
func (p *Palette) field() app.Value { return p.form().Call("querySelector", "textarea, input") }

func (p *Palette) draft() string { return p.field().Get("value").String() }

func (p *Palette) onInput(e app.Event) bool {
	if !e.Get("target").Equal(p.field()) {
		return false
	}
	was, draft := p.showing(), p.draft()
	p.unknown, p.allowed = nil, ""
	if p.Locked || !e.Get("isTrusted").Bool() {
		p.menu.hide()
	} else if typed, ok := parseLine(draft); ok && typed.nameOnly {
		p.menu = menu{open: ofCommands}
		p.offerCommands(typed.name)
	} else if m, ok := p.mentionAtCaret(draft); ok {
		// The last list stays until the next has come, so that the menu does not flicker.
		if p.menu.open != ofFiles {
			p.menu = menu{open: ofFiles}
		}
		p.findFiles(m.typed)
	} else {
		p.menu.hide()
	}
	return was || p.showing()
}

func (p *Palette) offerCommands(typed string) {
	var rows []offer
	for _, c := range offers(p.Commands, typed) {
		rows = append(rows, offer{value: c.Name, label: "/" + c.Name, detail: c.Description.In(p.Locale.Lang)})
	}
	p.menu.fill(typed, rows)
}

// onLeave is for when the caret has gone from what the menu would complete.
func (p *Palette) onLeave(app.Event) bool {
	failed := p.filesFailed()
	return p.menu.hide() || failed
}

func (p *Palette) onKeyDown(e app.Event) bool {
	if !e.Get("target").Equal(p.field()) {
		return false
	}
	switch key := dom.Key(e); {
	case key == "Escape" && !dom.Repeat(e) && p.showing():
		p.menu.hide()
		p.unknown, p.opening = nil, nil
	case key == "Tab" && p.unknown != nil:
		p.unknown = nil
		return true // and the focus moves on
	case key == "Enter" && p.unknown != nil && (e.Get("ctrlKey").Bool() || e.Get("metaKey").Bool()):
		if !dom.Repeat(e) {
			p.sendAnyway()
		}
	case p.menu.open == ofFiles && slices.Contains([]string{"Escape", "ArrowLeft", "ArrowRight", "Home", "End"}, key):
		return p.onLeave(e)
	case p.menu.open == ofFiles && (key == "Tab" || key == "Enter") && (p.menu.showing() || p.search.Busy()) && !e.Get("shiftKey").Bool():
		p.pickFile(key == "Tab")
	case !p.menu.showing() || e.Get("shiftKey").Bool():
		return false
	case key == "ArrowDown":
		p.menu.move(1)
	case key == "ArrowUp":
		p.menu.move(-1)
	case key == "Tab":
		dom.SetValue(p.field(), "/"+p.menu.highlighted()+" ")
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
func (p *Palette) accept(name string) {
	field := p.field()
	typed, _ := parseLine(p.draft())
	command, _ := find(p.Commands, strings.ToLower(name))
	p.menu.hide()
	if !command.hasOptions() && typed.name != strings.ToLower(name) {
		dom.SetValue(field, "/"+name+" ")
		return
	}
	dom.SetValue(field, "/"+name)
	field.Get("form").Call("requestSubmit")
}

func (p *Palette) onSubmit(e app.Event) bool {
	draft := p.draft()
	typed, ok := parseLine(draft)
	if changed := p.onLeave(e); !ok {
		return changed
	}
	command, known := find(p.Commands, typed.name)
	path := isPath(typed.name)
	like, alike := lookAlike(p.Commands, draft, path)
	if known && !command.hasOptions() || !known && !alike && (path || draft == p.allowed) {
		return true
	}
	dom.Swallow(e)
	switch {
	case p.Locked:
	case !known:
		p.unknown = &unknown{name: typed.name, like: like.Name, early: p.Loading && !alike}
	default:
		p.opened++
		p.opening = &opening{command: command, argument: typed.argument, draft: draft}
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
