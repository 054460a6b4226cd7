package command

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/primitives"
)

// unknown is a draft that was submitted, and names no command.
type unknown struct {
	name string
	// like is the command that it could be taken for.
	like string
	// early says that more commands were still to come.
	early bool
}

func (p *Palette) drawUnknown(t locales.Messages) app.UI {
	u := p.unknown
	if u.like != "" {
		return primitives.Problem(t.Get("command.lookAlike", "Name", excerpt(u.name), "Like", u.like))
	}
	return app.Div().Class("il-card il-unknown").Body(
		primitives.Problem(t.Get(dom.Either(p.Loading, "command.early", "command.unknown"), "Name", excerpt(u.name))),
		&primitives.Button{Label: t.Get("command.sendAnyway"), Disabled: p.Locked, OnClick: dom.Do(p.sendAnyway)},
	)
}

func (p *Palette) sendAnyway() {
	if p.unknown != nil && p.unknown.like == "" && !p.Locked {
		p.unknown, p.allowed = nil, p.draft()
		p.field().Call("focus")
		p.field().Get("form").Call("requestSubmit")
		p.sync()
	}
}

// reconsider is for when an unknown command turns out to be one. A draft that was
// only waiting for that is submitted.
func (p *Palette) reconsider() {
	if p.unknown == nil {
		return
	}
	if _, known := find(p.Commands, p.unknown.name); !known {
		return
	}
	early, draft, scope := p.unknown.early, p.draft(), p.Scope
	p.unknown = nil
	p.ctx.Defer(func(app.Context) {
		if early && p.draft() == draft && p.Scope == scope {
			p.field().Get("form").Call("requestSubmit")
		}
	})
}
