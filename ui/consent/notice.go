package consent

import (
	"strconv"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/primitives"
)

// Notice says why a Prompt has gone with no answer. For an empty text it shows nothing.
func Notice(text string, locale locales.Locale, dismiss func()) app.UI {
	return dom.When(text != "", func() app.UI {
		return bar(text, &primitives.Button{Label: messages.In(locale).Get("consent.dismiss"), OnClick: dom.Do(dismiss)})
	})
}

// bar floats over the page, and takes neither the focus nor a key.
func bar(text string, controls ...app.UI) app.HTMLDiv {
	return app.Div().Class("il-consent-bar il-root").Body(append([]app.UI{app.P().Role("alert").Body(dom.Text(text))}, controls...)...)
}

// countdown is a component of its own, so that each second redraws nothing else.
type countdown struct {
	app.Compo

	To     time.Time
	Locale locales.Locale

	timer *time.Timer
}

func (c *countdown) OnMount(ctx app.Context) {
	c.timer = time.AfterFunc(0, func() {
		ctx.Dispatch(func(app.Context) {
			if left := time.Until(c.To); left > 0 {
				c.timer.Reset(left % time.Second)
			}
		})
	})
}

func (c *countdown) OnDismount() {
	if c.timer != nil {
		c.timer.Stop()
	}
}

func (c *countdown) Render() app.UI {
	if c.To.IsZero() {
		return app.Elem("span")
	}
	seconds := int(max(time.Until(c.To)+time.Second-1, 0) / time.Second)
	clock := strconv.Itoa(seconds/60) + ":" + strconv.Itoa(100 + seconds%60)[1:]
	return app.Elem("span").Class("il-countdown").Role("timer").Body(dom.Text(messages.In(c.Locale).Get("consent.expires", "Time", clock)))
}
