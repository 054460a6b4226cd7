package console

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/primitives"
)

// suggestions are shell commands on which the presets differ.
var suggestions = []struct{ id, line string }{
	{"try.read", "ls -l"},
	{"try.write", "date > note.txt && cat note.txt"},
	{"try.outside", "touch /var/tmp/interlock"},
	{"try.ask", "! ls ~"},
}

// suggestUntil is how many entries a transcript has when they are put away.
const suggestUntil = 16

func emptyState(picture icon.Icon, title, hint string, more ...app.UI) app.UI {
	return app.Div().Class("empty").Body(append([]app.UI{
		app.Elem("span").Class("empty-mark").Body(picture.UI()),
		app.Elem("h2").Body(dom.Text(title)),
		app.P().Body(dom.Text(hint)),
	}, more...)...)
}

func (c *console) welcome(t locales.Messages, agent wire.Agent) app.UI {
	if !agent.Shell {
		return emptyState(icon.Shield, t.Get("welcome.agent.title", "Agent", agent.Name), t.Get("welcome.agent.hint"))
	}
	cards := make([]app.UI, len(suggestions))
	for i, s := range suggestions {
		cards[i] = app.Div().Class("suggestion").Body(
			suggestionButton(t, s.id, s.line),
			app.Div().Class("il-item-text").Body(
				app.Elem("code").Attr("translate", "no").Text(s.line),
				app.Elem("span").Class("il-item-detail").Body(dom.Text(t.Get(s.id+".result"))),
			),
		)
	}
	return emptyState(icon.Shield, t.Get("welcome.shell.title"), t.Get("welcome.shell.hint"), app.Div().Class("suggestions").Body(cards...))
}

// suggestionBar keeps the suggestions at hand once the welcome has gone, so that
// they can be run again under another preset.
func (c *console) suggestionBar(t locales.Messages, agent wire.Agent) app.UI {
	empty := c.opened(c.view.Session).Agents != nil // however many changes of preset it lists
	early := agent.Shell && c.window.Session == c.view.Session && c.window.Total > 0 && (empty || c.window.Total < suggestUntil)
	return dom.When(early, func() app.UI {
		buttons := make([]app.UI, len(suggestions))
		for i, s := range suggestions {
			buttons[i] = suggestionButton(t, s.id, s.line)
		}
		return app.Div().Class("suggestion-bar").Body(buttons...)
	})
}

// suggestionButton fills the composer; sending stays the user's act. It inserts
// as typing does, so Undo brings back a draft that it replaced.
func suggestionButton(t locales.Messages, id, line string) app.UI {
	return &primitives.Button{Label: t.Get(id), OnClick: dom.Do(func() {
		field := draftField()
		field.Call("focus")
		field.Call("select")
		dom.Document().Call("execCommand", "insertText", false, line)
	})}
}
