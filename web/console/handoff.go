package console

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

// handoff is what was typed into the prerendered composer, which go-app replaces.
type handoff struct {
	text       string
	start, end int
	focused    bool
}

func draftField() app.Value { return dom.Document().Call("querySelector", ".il-draft") }

func takeHandoff() handoff {
	field := draftField()
	return handoff{
		text:    field.Get("value").String(),
		start:   field.Get("selectionStart").Int(),
		end:     field.Get("selectionEnd").Int(),
		focused: field.Equal(dom.Document().Get("activeElement")),
	}
}

func (h handoff) restore() {
	field := draftField()
	if h.text != "" {
		field.Set("value", h.text)
		field.Call("setSelectionRange", h.start, h.end)
	}
	if h.focused {
		field.Call("focus")
	}
}
