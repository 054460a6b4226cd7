package primitives

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

// RadioGroup is a few exclusive choices, all in view, as native radios. It always
// shows Selected, whatever was clicked.
type RadioGroup struct {
	app.Compo

	// Label names the group, and Hint describes it.
	Label, Hint string
	// Options are the radios' labels, and Selected is an index into them.
	Options  []string
	Selected int
	OnSelect func(index int)

	id string
}

// OnInit implements app.Initializer.
func (g *RadioGroup) OnInit() { g.id = dom.NewID() }

// Render implements app.Composer.
func (g *RadioGroup) Render() app.UI {
	radios := make([]app.UI, len(g.Options))
	for i, label := range g.Options {
		radios[i] = app.Elem("label").Class("il-radio").Body(
			app.Elem("input").
				Class("il-checkbox").
				Attr("type", "radio").
				Attr("name", g.id).
				Attr("checked", dom.Either(i == g.Selected, "true", "false")).
				// Browsers skip the others anyway. Saying so lets a Modal find its first stop.
				TabIndex(dom.Either(i == g.Selected, 0, -1)).
				DataSet("option", i),
			dom.Text(label),
		)
	}
	return app.Div().
		Class("il-radios il-root").
		Role("radiogroup").
		Aria("labelledby", g.id+"-label").
		Aria("describedby", dom.Either(g.Hint != "", g.id+"-hint", "")).
		OnChange(g.onChange).
		Body(
			app.Elem("span").Class("il-item-label").ID(g.id+"-label").Body(dom.Text(g.Label)),
			app.Div().Class("il-radio-list").Body(radios...),
			dom.When(g.Hint != "", func() app.UI {
				return app.Elem("span").Class("il-item-detail").ID(g.id + "-hint").Body(dom.Text(g.Hint))
			}),
		)
}

func (g *RadioGroup) onChange(ctx app.Context, e app.Event) {
	option, _ := dom.Closest(e, "data-option")
	if i, err := strconv.Atoi(option); err == nil && i >= 0 && i < len(g.Options) && g.OnSelect != nil {
		g.OnSelect(i)
	}
	// go-app writes the property only when Selected changes.
	radios := ctx.JSSrc().Call("querySelectorAll", "input")
	ctx.Defer(func(app.Context) {
		for i := range radios.Length() {
			radios.Index(i).Set("checked", i == g.Selected)
		}
	})
}
