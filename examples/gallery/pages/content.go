package pages

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
)

func (p page) link(base string) app.HTMLA { return app.A().Href(base+p.path).DataSet("page", p.title) }

type sidebar struct {
	app.Compo
	Base, Lang string
	Page       int
}

func (s *sidebar) Render() app.UI {
	t := messages.In(locales.Locale{Lang: s.Lang})
	var items []app.UI
	for i, p := range pages {
		link := p.link(s.Base).Text(p.title).Aria("current", "false")
		if i == s.Page {
			link = link.Aria("current", "page")
		}
		if i == 0 {
			link = link.Text(t.Get("overview"))
		} else if p.bundle != pages[i-1].bundle {
			items = append(items, app.P().Text(p.bundle))
		}
		items = append(items, link)
	}
	return app.Nav().Class("sidebar").Aria("label", t.Get("components")).Body(items...)
}

type content struct {
	app.Compo
	Base, Lang string
	Page       int
}

// CompoID implements app.DismountEnforcer, so that each page starts afresh.
func (c *content) CompoID() string { return pages[c.Page].path }

func (c *content) Render() app.UI {
	p, locale := pages[c.Page], locales.Locale{Lang: c.Lang}
	t := messages.In(locale)
	body := []app.UI{app.H1().Text(p.title), app.P().Class("lead").Text(t.Get("page." + p.path))}
	if p.bundle != "" {
		body = append(body, app.Code().Class("import").Text("interlock/ui/"+p.bundle))
	}
	for _, d := range p.demos(locale) {
		parts := []app.UI{app.Div().Class("stage").Body(d.ui)}
		folder, files := d.files()
		for _, file := range files {
			parts = append(parts, &source{Folder: folder, File: file, Label: t.Get("source", "File", file)})
		}
		body = append(body, app.H2().Text(t.Get("demo."+d.file)), app.Div().Class("demo").Body(parts...))
	}
	if c.Page == 0 {
		body = append(body, app.H2().Text(t.Get("components")), app.Div().Class("cards").Body(
			app.Range(pages[1:]).Slice(func(i int) app.UI {
				p := pages[i+1]
				return p.link(c.Base).Body(app.Strong().Text(p.title), app.Span().Text(t.Get("page."+p.path)))
			}),
		))
	}
	return app.Main().Body(body...)
}
