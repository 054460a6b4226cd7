package conversation

import (
	"slices"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/primitives"
)

// Images keeps the images of a [Composer]'s drafts. [LocalImages] is one.
type Images interface {
	// Add keeps a PNG, JPEG, GIF or WebP file of at most transcript.MaxImageBytes, and
	// URL gives an address that shows it. Each is called on a goroutine of its own.
	Add(session string, data []byte) (transcript.Image, error)
	URL(session string, image transcript.Image) (string, error)
	// Discard says that the user has removed an image from a draft. It must not block.
	Discard(session string, image transcript.Image)
	// Attached and SetAttached are to a draft's images as [Drafts] is to its text.
	Attached(session string) []transcript.Image
	SetAttached(session string, images []transcript.Image)
}

func (c *Composer) attached(session string) []transcript.Image {
	if c.Images == nil {
		return nil
	}
	return slices.Clip(c.Images.Attached(session))
}

func (c *Composer) takesImages() bool { return c.Images != nil && c.SendImages != nil }

func (c *Composer) onPaste(e app.Event) {
	dom.Call(c.OnIntent)
	data := e.Get("clipboardData")
	has := func(kind string) bool { return data.Get("types").Call("includes", kind).Bool() }
	// Text from a document comes with a picture of itself.
	if has("Files") && (!has("text/plain") || !has("text/html")) {
		e.PreventDefault()
		c.attach(data.Get("files"))
	}
}

// onDrag takes every file, even one that will be refused: the browser would open it.
func (c *Composer) onDrag(e app.Event) {
	data, kind := e.Get("dataTransfer"), e.Get("type").String()
	if !data.Get("types").Call("includes", "Files").Bool() {
		return
	}
	e.PreventDefault()
	dom.Call(c.OnIntent)
	c.JSValue().Call("toggleAttribute", "data-dropping", kind == "dragover" && c.takesImages())
	if kind == "drop" {
		c.field().Call("focus")
		c.attach(data.Get("files"))
	}
}

func (c *Composer) filePicker() app.Value {
	return c.JSValue().Call("querySelector", ".il-file-picker")
}

func (c *Composer) onPick(app.Context, app.Event) {
	c.field().Call("focus")
	c.attach(c.filePicker().Get("files"))
	c.filePicker().Set("value", "") // or the same file could not be picked again
}

// attach adds the files of a FileList in order. One that is refused does not stop the rest.
func (c *Composer) attach(list app.Value) {
	session, images, count := c.showing, c.Images, list.Length()
	defer c.ctx.Update()
	c.problems[session] = nil
	switch {
	case !c.takesImages():
		c.problems[session] = messages.Text("image.notTaken")
		return
	case len(c.attached(session))+c.adding[session]+count > transcript.MaxImages:
		c.problems[session] = messages.Text("image.many", "Max", strconv.Itoa(transcript.MaxImages))
		return
	}
	files := make([]app.Value, count)
	for i := range files {
		files[i] = list.Index(i)
	}
	c.adding[session] += count
	earlier, done := c.lastAdded, make(chan struct{})
	c.lastAdded = done
	go func() {
		defer close(done)
		if earlier != nil {
			<-earlier
		}
		for _, file := range files {
			var image transcript.Image
			data, err := readImage(file)
			if err == nil {
				image, err = images.Add(session, data)
			}
			c.ctx.Dispatch(func(app.Context) { c.added(session, images, file.Get("name").String(), image, err) })
		}
	}()
}

func (c *Composer) added(session string, images Images, name string, image transcript.Image, err error) {
	if c.adding[session]--; err != nil {
		c.problems[session] = locales.Join(c.problems[session], messages.Text("image.failed", "Name", reveal(name)), locales.TextOf(err))
		c.awaitsImages = false
		return
	}
	images.SetAttached(session, append(slices.Clip(images.Attached(session)), image))
	if c.awaitsImages && c.adding[c.showing] == 0 {
		c.awaitsImages = false
		c.JSValue().Call("requestSubmit")
	}
}

func (c *Composer) onRemoveImage(_ app.Context, e app.Event) {
	id, ok := dom.Closest(e, dom.Subject)
	attached := c.attached(c.showing)
	if i := slices.IndexFunc(attached, func(image transcript.Image) bool { return image.ID == id }); ok && i >= 0 {
		dom.FinishGesture()
		c.Images.SetAttached(c.showing, slices.Concat(attached[:i], attached[i+1:]))
		c.Images.Discard(c.showing, attached[i])
		c.problems[c.showing] = nil
		c.field().Call("focus")
	}
}

func (c *Composer) thumbnails(t locales.Messages) app.UI {
	session, images := c.SessionID, c.Images
	attached, adding := c.attached(session), c.adding[session]
	var tiles []app.UI
	for i, image := range attached {
		number := strconv.Itoa(i + 1)
		tiles = append(tiles, app.Div().Class("il-thumbnail").Attr(dom.Subject, image.ID).Body(
			&picture{Image: image, Number: i + 1, Locked: c.Locked, Locale: c.Locale, URL: func(image transcript.Image) (string, error) { return images.URL(session, image) }},
			&primitives.Button{Label: t.Get("image.remove", "Number", number), Icon: icon.Cross.UI(), IconOnly: true, OnClick: c.onRemoveImage},
		))
	}
	for range adding {
		tiles = append(tiles, app.Div().Class("il-thumbnail").Role("img").Aria("label", t.Get("image.adding")).Body(icon.Spinner.UI()))
	}
	return dom.When(tiles != nil, func() app.UI {
		return app.Div().Class("il-thumbnails").Body(
			append(tiles, dom.When(len(attached) > 0 && !c.takesImages(), func() app.UI { return mark(icon.Info, t.Get("image.notTaken")) }))...)
	})
}

// imageCount tells a screen reader that a paste has worked.
func (c *Composer) imageCount(t locales.Messages) app.UI {
	count := len(c.attached(c.SessionID))
	return dom.When(c.Images != nil, func() app.UI {
		return app.Div().Class("il-visually-hidden").Aria("live", "polite").Body(
			dom.Text(dom.Either(count > 0, t.Get("image.count", "Count", strconv.Itoa(count)), "")))
	})
}

func (c *Composer) attachButton(t locales.Messages) app.UI {
	return dom.When(c.takesImages(), func() app.UI {
		return app.Div().Body(
			&primitives.Button{
				Label: t.Get("image.attach"), Icon: icon.Image.UI(), IconOnly: true, Variant: primitives.Quiet, Disabled: c.Locked,
				OnClick: dom.Do(func() { c.filePicker().Call("click") }),
			},
			app.Elem("input").Class("il-file-picker").Attr("type", "file").Attr("multiple", "true").Attr("hidden", "true").
				Attr("accept", "image/png,image/jpeg,image/gif,image/webp").OnChange(c.onPick),
		)
	})
}

// gist is a line that stands for a message.
func (m *outgoing) gist(t locales.Messages) string {
	if strings.TrimSpace(m.text) == "" {
		return t.Get("image.count", "Count", strconv.Itoa(len(m.images)))
	}
	return gist(&transcript.Entry{Text: m.text})
}
