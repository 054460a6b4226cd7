package conversation

import (
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/primitives"
)

// PromptSource is what a [Transcript] can do with its prompts.
type PromptSource interface {
	// ImageURL gives an address that shows an image. It is called on a goroutine of its own.
	ImageURL(transcript.Image) (string, error)
	// Edit moves a queued prompt of the user's back to their draft, and Remove drops
	// anyone's. Neither may block. Its turn can have begun by then, which they must say.
	Edit(prompt *transcript.Entry)
	Remove(prompt *transcript.Entry)
}

func (v *entryView) prompt(t locales.Messages) []app.UI {
	e := v.Entry
	return []app.UI{
		app.Div().Class("il-sender").Body(dom.Text(sender(t, e.Sender)), promptStatus(t, e), dom.When(queued(e) && v.Prompts != nil, v.queuedActions)),
		app.Div().Class("il-prompt").Attr("dir", "auto").Text(e.Text),
		dom.When(len(e.Images) > 0 && v.Prompts != nil, v.promptImages),
	}
}

func (v *entryView) queuedActions() app.UI {
	t := messages.In(v.Locale)
	button := func(label string, sign icon.Icon, do func(PromptSource, *transcript.Entry)) app.UI {
		return &primitives.Button{Label: label, Icon: sign.UI(), IconOnly: true, Variant: primitives.Quiet, Disabled: v.Locked, OnClick: dom.Do(func() {
			// The row is about to go, and the next to take its place.
			dom.FinishGesture()
			v.JSValue().Call("closest", "[role=log]").Call("focus", map[string]any{"preventScroll": true})
			do(v.Prompts, v.Entry)
		})}
	}
	return app.Div().Class("il-queued-actions").Body(
		dom.When(v.Entry.Sender == "user", func() app.UI { return button(t.Get("queued.edit"), icon.Pencil, PromptSource.Edit) }),
		button(t.Get("queued.remove"), icon.Trash, PromptSource.Remove),
	)
}

func (v *entryView) promptImages() app.UI {
	t := messages.In(v.Locale)
	tiles := make([]app.UI, len(v.Entry.Images))
	for i, image := range v.Entry.Images {
		tiles[i] = app.Elem("button").Class("il-thumbnail").Attr("type", "button").
			Aria("label", t.Get("image.enlarge", "Number", strconv.Itoa(i+1))).Attr("aria-pressed", "false").OnClick(enlarge).
			Body(&picture{Image: image, Number: i + 1, Locked: v.Locked, Locale: v.Locale, URL: v.Prompts.ImageURL})
	}
	return app.Div().Class("il-thumbnails").Body(tiles...)
}

// enlarge leaves its state in the DOM, as a details element does.
func enlarge(ctx app.Context, _ app.Event) {
	ctx.PreventUpdate()
	ctx.JSSrc().Set("ariaPressed", strconv.FormatBool(ctx.JSSrc().Get("ariaPressed").String() != "true"))
}

func queued(e *transcript.Entry) bool {
	return e.Kind == transcript.Prompt && e.Status == transcript.Pending
}

// promptStatus tells a prompt that was dropped from the queue from one whose turn was stopped.
func promptStatus(t locales.Messages, e *transcript.Entry) app.UI {
	switch {
	case queued(e):
		return mark(icon.Info, t.Get("transcript.queued"))
	case e.Status == transcript.Stopped:
		return mark(icon.Stop, t.Get("transcript.dropped"))
	}
	return status(t, e.Status)
}

func sender(t locales.Messages, name string) string {
	if plugin, ok := strings.CutPrefix(name, "plugin:"); ok {
		return t.Get("transcript.sender.plugin", "Plugin", plugin)
	}
	return t.Get(dom.Either(name == "mcp", "transcript.sender.mcp", "transcript.sender.user"))
}
