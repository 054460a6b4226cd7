package conversation

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/job"
	"github.com/interlock/interlock/ui/primitives"
)

// Search is a dialog that finds entries in every session, as the user types. It is
// open for as long as it is rendered.
type Search struct {
	app.Compo

	Locale locales.Locale
	// Find is called on a goroutine of its own, for one text at a time. It is first
	// called with none, as a chance to get ready.
	Find func(words string) (transcript.Found, error)
	// OnPick and OnClose should both stop rendering the dialog.
	OnPick  func(transcript.Hit)
	OnClose func()
	// FallbackFocus is the Modal's.
	FallbackFocus string

	ctx     app.Context
	id      string
	finding job.Job
	// typed is in the field, and found is the answer to shown.
	typed, shown string
	found        transcript.Found
	active       int
	// entered is an Enter that waits for the answer to what was typed.
	entered bool
}

// OnInit implements app.Initializer.
func (s *Search) OnInit() { s.id = dom.NewID() }

// OnMount implements app.Mounter.
func (s *Search) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	s.ctx = ctx
	s.find()
}

func (s *Search) find() {
	find, words := s.Find, s.typed
	var found transcript.Found
	s.finding.Run(dom.Background(s.ctx, func() (err error) {
		found, err = find(words)
		return err
	}), func(error) {
		s.found, s.shown = found, words
		s.activate(0)
		if words != s.typed {
			s.find()
		} else if s.entered {
			s.pick(0)
		}
	})
}

// Render implements app.Composer.
func (s *Search) Render() app.UI {
	t, some := messages.In(s.Locale), len(s.found.Hits) > 0
	rows := make([]app.UI, len(s.found.Hits))
	for i, hit := range s.found.Hits {
		rows[i] = &hitRow{ID: s.rowID(i), Index: i, Hit: hit, Title: cmp.Or(hit.Title, t.Get("search.untitled")), Active: i == s.active}
	}
	return &primitives.Modal{
		Open: true, Title: t.Get("search.title"), Locale: s.Locale, ClassName: "il-finder", OnClose: s.OnClose, FallbackFocus: s.FallbackFocus,
		Body: app.Div().Class("il-finder-body").Body(
			app.Div().Class("il-finder-field").Body(
				icon.Search.UI(),
				app.Elem("input").Class("il-input").Attr("type", "text").Attr("autocomplete", "off").Attr("dir", "auto").Attr("maxlength", 200).
					Role("combobox").Aria("label", t.Get("search.title")).Attr("placeholder", t.Get("search.placeholder")).
					Aria("expanded", strconv.FormatBool(some)).Aria("controls", s.id).Aria("autocomplete", "list").
					Aria("activedescendant", dom.Either(some, s.rowID(s.active), "")).
					OnInput(s.onInput).On("compositionend", s.onInput).OnKeyDown(s.onKeyDown),
			),
			app.Div().Class("il-hits").ID(s.id).Role("listbox").Aria("label", t.Get("search.results")).TabIndex(-1).
				Attr("hidden", dom.Flag(!some)).OnClick(s.onClick).Body(rows...),
			primitives.Problem(t.Failure("search.failed", s.finding.Err())),
			app.Div().Class("il-finder-status").Role("status").Body(dom.Text(s.status(t))),
		),
	}
}

func (s *Search) status(t locales.Messages) string {
	switch count := len(s.found.Hits); {
	case s.finding.Err() != nil:
		return ""
	case s.typed == "":
		return t.Get("search.hint")
	case s.shown == "":
		return t.Get("search.busy")
	case count == 0:
		return t.Get("search.none", "Words", s.shown)
	default:
		return t.Get(dom.Either(s.found.More, "search.more", "search.count"), "Count", strconv.Itoa(count))
	}
}

func (s *Search) rowID(i int) string { return s.id + "-" + strconv.Itoa(i) }

func (s *Search) onInput(ctx app.Context, e app.Event) {
	typed := strings.TrimSpace(ctx.JSSrc().Get("value").String())
	if e.Get("isComposing").Truthy() || typed == s.typed {
		return
	}
	if s.typed, s.entered = typed, false; !s.finding.Busy() {
		s.find()
	}
}

func (s *Search) onKeyDown(ctx app.Context, e app.Event) {
	switch key, count := dom.Key(e), len(s.found.Hits); {
	case key == "Enter":
		e.PreventDefault()
		if s.entered = s.shown != s.typed; !s.entered {
			s.pick(s.active)
		}
	case count > 0 && (key == "ArrowDown" || key == "ArrowUp"):
		e.PreventDefault()
		s.activate((s.active + dom.Either(key == "ArrowDown", 1, count-1)) % count)
	default:
		ctx.PreventUpdate()
	}
}

func (s *Search) activate(i int) {
	s.active = i
	if row := dom.ByID(s.rowID(i)); row.Truthy() {
		row.Call("scrollIntoView", map[string]any{"block": "nearest"})
	}
}

func (s *Search) onClick(_ app.Context, e app.Event) {
	index, _ := dom.Closest(e, "data-hit")
	if i, err := strconv.Atoi(index); err == nil {
		s.pick(i)
	}
}

func (s *Search) pick(i int) {
	if s.entered = false; i < len(s.found.Hits) && s.OnPick != nil {
		s.OnPick(s.found.Hits[i])
	}
}

// hitRow has only comparable fields, so an arrow key redraws two rows.
type hitRow struct {
	app.Compo

	ID, Title string
	Index     int
	Hit       transcript.Hit
	Active    bool
}

func (r *hitRow) Render() app.UI {
	h := r.Hit
	return app.Div().Class("il-item il-hit").ID(r.ID).Role("option").DataSet("hit", r.Index).Aria("selected", strconv.FormatBool(r.Active)).Body(
		app.Div().Class("il-hit-text").Attr("dir", "auto").Attr("translate", "no").Body(
			app.Text(h.Before), app.Elem("mark").Class("il-match").Text(h.Match), app.Text(h.After),
		),
		app.Div().Class("il-hit-text il-item-detail").Attr("translate", "no").Body(
			app.Text("#"+strconv.Itoa(h.Number)+" "), app.Elem("bdi").Text(r.Title),
		),
	)
}
