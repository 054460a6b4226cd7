package conversation

import (
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
)

// PromptSource is what a [Transcript] can do with its prompts.
type PromptSource interface{}

func (v *entryView) prompt(t locales.Messages) []app.UI {
	e := v.Entry
	return []app.UI{
		app.Div().Class("il-sender").Body(dom.Text(sender(t, e.Sender)), promptStatus(t, e)),
		app.Div().Class("il-prompt").Attr("dir", "auto").Text(e.Text),
	}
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
