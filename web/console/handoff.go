package console

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/web/live"
)

// draftKey holds the draft in sessionStorage across a reload.
const draftKey = "interlock.draft"

// handoff is what was typed into the prerendered composer, which go-app replaces.
type handoff struct {
	text       string
	start, end int
	focused    bool
}

func draftField() app.Value { return dom.Document().Call("querySelector", ".il-draft") }

func takeHandoff() handoff {
	field := draftField()
	h := handoff{
		text:    field.Get("value").String(),
		start:   field.Get("selectionStart").Int(),
		end:     field.Get("selectionEnd").Int(),
		focused: field.Equal(dom.Document().Get("activeElement")),
	}
	if saved := live.SessionStorage.Get(draftKey); saved != "" && saved != h.text {
		h.text = saved + h.text
		h.start, h.end = len(h.text), len(h.text) // past the end is the end
	}
	live.SessionStorage.Set(draftKey, h.text) // to learn whether a draft can be kept
	return h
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

func saveDraft() { live.SessionStorage.Set(draftKey, draftField().Get("value").String()) }
