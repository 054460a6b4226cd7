package demos

import (
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/command"
	"github.com/interlock/interlock/ui/conversation"
)

// Writing completes files, attaches images, and queues each message behind a turn
// that never ends. It is its own Drafts and PromptSource.
type Writing struct {
	app.Compo
	Locale locales.Locale

	ctx     app.Context
	images  conversation.LocalImages
	draft   string
	entries []*transcript.Entry
}

// OnMount implements app.Mounter.
func (d *Writing) OnMount(ctx app.Context) {
	t := messages.In(d.Locale)
	d.ctx = ctx
	d.add(t.Get("writing.running"), nil, "")
	d.add(t.Get("writing.queued"), nil, transcript.Pending)
}

// Render implements app.Composer.
func (d *Writing) Render() app.UI {
	send := func(text string, images []transcript.Image) error {
		d.ctx.Dispatch(func(app.Context) { d.add(text, images, transcript.Pending) })
		return nil
	}
	return column(
		&conversation.Transcript{Entries: d.entries, Total: len(d.entries), Prompts: d, Locale: d.Locale},
		&command.Palette{
			Files:  findFiles,
			Locale: d.Locale,
			Form: &conversation.Composer{
				SessionID:   "demo",
				Placeholder: messages.In(d.Locale).Get("writing.placeholder"),
				Drafts:      d,
				Images:      &d.images,
				Send:        func(text string) error { return send(text, nil) },
				SendImages:  send,
				Locale:      d.Locale,
			},
		},
	)
}

func findFiles(typed string) ([]string, error) {
	paths := []string{"README.md", "docs/", "src/", "docs/release notes.md", "docs/使用说明.md", "src/cart.js", "src/checkout.js"}
	return slices.DeleteFunc(paths, func(path string) bool { return !strings.Contains(locales.Fold(path), locales.Fold(typed)) }), nil
}

func (d *Writing) add(text string, images []transcript.Image, status transcript.Status) {
	entry := &transcript.Entry{Seq: len(d.entries), Kind: transcript.Prompt, Sender: "user", Text: text, Images: images, Status: status}
	d.entries = append(slices.Clip(d.entries), entry)
}

// Draft implements conversation.Drafts.
func (d *Writing) Draft(string) string { return d.draft }

// SetDraft implements conversation.Drafts.
func (d *Writing) SetDraft(_, text string) { d.draft = text }

// ImageURL implements conversation.PromptSource.
func (d *Writing) ImageURL(image transcript.Image) (string, error) {
	return d.images.URL("demo", image)
}

// Edit implements conversation.PromptSource.
func (d *Writing) Edit(prompt *transcript.Entry) {
	d.draft = strings.TrimSpace(prompt.Text + "\n" + d.draft)
	d.images.SetAttached("demo", slices.Concat(prompt.Images, d.images.Attached("demo")))
	d.Remove(prompt)
	d.JSValue().Call("querySelector", "textarea").Call("focus")
}

// Remove implements conversation.PromptSource.
func (d *Writing) Remove(prompt *transcript.Entry) {
	d.entries = slices.Clone(d.entries)
	d.entries[prompt.Seq] = &transcript.Entry{Seq: prompt.Seq, Kind: transcript.Notice, Variant: transcript.Superseded}
	d.ctx.Update()
}
