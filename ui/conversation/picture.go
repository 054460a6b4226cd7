package conversation

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/job"
)

// picture loads one image, and shows it in a box whose size does not wait for that.
type picture struct {
	app.Compo

	Image  transcript.Image
	Number int
	// Locked is only watched: when it changes, a load that failed is tried again.
	Locked bool
	Locale locales.Locale
	URL    func(transcript.Image) (string, error)

	loading job.Job
	tried   bool // Locked, at the last load
}

func (p *picture) CompoID() string { return p.Image.ID }

func (p *picture) OnMount(ctx app.Context) { p.load(ctx) }

func (p *picture) OnUpdate(ctx app.Context) {
	if p.loading.Err() != nil && p.tried != p.Locked {
		p.load(ctx)
	}
}

func (p *picture) load(ctx app.Context) {
	image, find, url := p.Image, p.URL, ""
	p.tried = p.Locked
	p.loading.Run(dom.Background(ctx, func() (err error) {
		url, err = find(image)
		return err
	}), func(err error) {
		// As an attribute, go-app would compare its megabytes at each render.
		if err == nil {
			p.JSValue().Get("firstElementChild").Set("src", url)
		}
	})
}

func (p *picture) Render() app.UI {
	t := messages.In(p.Locale)
	name, cause := t.Get("image.name", "Number", strconv.Itoa(p.Number)), t.Error(p.loading.Err())
	return app.Elem("span").Class("il-picture").Attr("title", cause).Body(
		app.Elem("img").Attr("alt", name),
		dom.When(cause != "", func() app.UI {
			return app.Elem("span").Role("img").Aria("label", name+": "+cause).Body(icon.Problem.UI())
		}),
	)
}
