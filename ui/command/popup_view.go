package command

import (
	"cmp"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/job"
	"github.com/interlock/interlock/ui/primitives"
)

// PopupSelectView is a search box over a command's options, in the WAI-ARIA
// combobox pattern. While an option is being confirmed it shows a
// RiskConfirmation in place of its card.
//
// Each mounting is one opening: render it to open it, and stop rendering it when
// it calls OnClose.
type PopupSelectView struct {
	app.Compo

	// Key makes a new opening whenever it changes.
	Key string
	// Command and Argument are read once, when it opens. With an Argument there
	// is no list: the option that it names is picked.
	Command  Command
	Argument string
	// Locked revokes the popup, and so does a change of Revision, which stands
	// for whatever the options describe.
	Locked   bool
	Revision string
	Locale   locales.Locale
	// The focus returns to where it was before. FallbackFocus is the id of the element
	// to focus if that is gone.
	FallbackFocus string
	OnClose       func(Outcome)

	// owner is the context of a Palette, which outlasts the popup.
	owner *app.Context

	id      string
	popup   Popup
	effects dom.Effects
	opener  dom.Place
	// abandoned is set once the user has put the focus somewhere else.
	abandoned bool
	// search is the text that the list is filtered by, and selecting the label of the
	// option that is being carried out.
	search, selecting string
	// firstRevision is kept because a render can come before OnMount.
	firstRevision string
}

// CompoID implements app.DismountEnforcer.
func (v *PopupSelectView) CompoID() string { return v.Key }

// OnInit implements app.Initializer.
func (v *PopupSelectView) OnInit() { v.id, v.firstRevision = dom.NewID(), v.Revision }

// OnMount implements app.Mounter.
func (v *PopupSelectView) OnMount(ctx app.Context) {
	ctx, end := dom.WithCancel(ctx)
	v.connect(ctx)
	// Dispatched, since a popup can close in the middle of its owner's render.
	v.popup.OnClose = func(why Outcome) {
		end()
		v.abandoned = why == Abandoned
		ctx.Dispatch(func(app.Context) {
			if v.OnClose != nil {
				v.OnClose(why)
			}
		})
	}
	v.popup.Open(v.Argument, PopupInputs{Locked: v.Locked, Revision: v.firstRevision, Lang: v.Locale.Lang})

	leave := func(e app.Event) {
		if !v.popup.Gate().Pending() && !v.JSValue().Call("contains", e.Get("target")).Bool() {
			ctx.Dispatch(func(app.Context) { v.popup.Leave() })
		}
	}
	// By itself it is in the page's flow, so closing it would move what is being clicked.
	// And if that is its opener, the owner may want to hear first.
	pressed := false
	v.effects.Add(
		end,
		dom.Capture(dom.Document(), "mousedown", func(e app.Event) {
			if pressed = !v.popup.Gate().Pending() && !v.JSValue().Call("contains", e.Get("target")).Bool(); v.owner != nil {
				leave(e)
			}
		}),
		dom.Listen(app.Window(), "click", func(e app.Event) {
			if pressed && v.owner == nil {
				leave(e)
			}
			pressed = false
		}),
		dom.Listen(dom.Document(), "input", leave), // after the field's own handler, as in Palette
		dom.Capture(dom.Document(), "keydown", func(e app.Event) {
			if dom.Key(e) == "Tab" {
				leave(e)
			}
		}),
	)
	v.opener = dom.PlaceOf(dom.Either(dom.FocusLost(), v.JSValue(), dom.Focused()))
	dom.Focus(v.id)
	v.OnUpdate(ctx)
}

// connect has the controller call the command, with a context that ends with the popup.
func (v *PopupSelectView) connect(ctx app.Context) {
	command, lasting := v.Command, *cmp.Or(v.owner, &ctx)
	v.popup.Load = func(done func([]SelectOption, error)) {
		var options []SelectOption
		dom.Background(ctx, func() (err error) {
			options, err = command.load(ctx)
			return err
		})(func(err error) { done(options, err) })
	}
	v.popup.Submit = func(option SelectOption) job.Task {
		v.selecting = option.Label
		return func(done func(error)) {
			dom.Background(lasting, func() error { return command.carryOut(ctx, option) })(func(err error) {
				ctx.Update()
				if done(err); err == nil && command.OnSelected != nil {
					command.OnSelected(option)
				}
			})
		}
	}
}

// OnUpdate implements app.Updater.
func (v *PopupSelectView) OnUpdate(app.Context) {
	v.popup.Sync(PopupInputs{Locked: v.Locked, Revision: v.Revision, Lang: v.Locale.Lang})
}

// OnDismount implements app.Dismounter.
func (v *PopupSelectView) OnDismount() {
	if v.effects.Undo(); !v.abandoned && dom.FocusLost() {
		v.opener.Fallback = v.FallbackFocus
		dom.ReturnFocus(v.opener)
	}
}

// Render implements app.Composer.
func (v *PopupSelectView) Render() app.UI {
	t, p, lang := messages.In(v.Locale), &v.popup, v.Locale.Lang
	words := cmp.Or(p.Confirming().Confirmation, &Confirmation{})
	gate := p.Gate().Bind(&primitives.RiskConfirmation{
		Title:            words.Title.In(lang),
		Description:      words.Description.In(lang),
		AcknowledgeLabel: words.AcknowledgeLabel.In(lang),
		CancelLabel:      words.CancelLabel.In(lang),
		ConfirmLabel:     words.ConfirmLabel.In(lang),
		CloseLabel:       t.Get("command.close"),
		Locale:           v.Locale,
		FallbackFocus:    v.id,
	})
	gate.OnCancel = p.Cancel // in place of the gate's own
	if words.Body != nil {
		gate.Body = words.Body(p.Confirming().Parameter, p.SetParameter, v.Locale)
	}

	var content app.UI
	if v.Argument == "" {
		content = v.card(t)
	} else {
		content = app.Div().Class("il-typed").Body(v.status(t), primitives.Problem(v.problem(t)))
	}
	return app.Div().Class("il-popup il-root").Body(content, gate)
}

// card is hidden, not unmounted, behind the gate, so that it keeps its search.
func (v *PopupSelectView) card(t locales.Messages) app.UI {
	p, list, listID := &v.popup, v.popup.List(), v.id+"-list"
	listed := len(list.Matches) > 0
	return app.Div().Class("il-card").DataSet("confirming", dom.Flag(p.Gate().Pending())).OnKeyDown(v.onCardKey).Body(
		app.Div().Class("il-search").Body(
			dom.Either(list.Loading || p.Busy(), icon.Spinner, icon.Search).UI(),
			app.Elem("input").
				Class("il-search-field").
				ID(v.id).
				Attr("type", "text").
				Role("combobox").
				Attr("autocomplete", "off").
				Attr("spellcheck", "false").
				Attr("readonly", dom.Flag(p.Busy())).
				Attr("placeholder", t.Get("command.filter")).
				Aria("label", t.Get("command.filter")).
				Aria("autocomplete", "list").
				Aria("expanded", listed).
				Aria("controls", dom.Either(listed, listID, "")).
				Aria("activedescendant", dom.Either(listed, rowID(listID, list.Highlight), "")).
				OnInput(v.onInput),
		),
		dom.When(listed, func() app.UI {
			return &listbox{
				ID:        listID,
				Label:     t.Get("command.options"),
				Count:     len(list.Matches),
				Highlight: list.Highlight,
				Query:     list.Query,
				Busy:      p.Busy(),
				Row:       v.row,
				OnHover:   p.Highlight,
				OnPick:    p.Pick,
			}
		}),
		v.status(t),
		primitives.Problem(v.problem(t)),
		dom.When(list.Err != nil, func() app.UI {
			return primitives.Actions(&primitives.Button{Label: t.Get("command.retry"), OnClick: v.onRetry})
		}),
	)
}

func (v *PopupSelectView) status(t locales.Messages) app.UI {
	return app.Div().Class("il-popup-state").Aria("live", "polite").Body(dom.Text(v.state(t)))
}

func (v *PopupSelectView) row(i int) row {
	list := v.popup.List()
	key := list.Matches[i]
	option := list.Options[key]
	r := row{key: key, label: option.Label, detail: option.Detail.In(v.Locale.Lang), danger: option.Confirmation != nil}
	if option.Current {
		r.current = messages.In(v.Locale).Get("command.current")
	}
	return r
}

func (v *PopupSelectView) onInput(ctx app.Context, _ app.Event) {
	if v.popup.Busy() { // it is read-only from the next render
		ctx.JSSrc().Set("value", v.search)
		return
	}
	v.search = ctx.JSSrc().Get("value").String()
	v.popup.Search(v.search)
}

func (v *PopupSelectView) onRetry(app.Context, app.Event) {
	dom.Focus(v.id) // the button is about to go
	v.popup.Reload()
}

func (v *PopupSelectView) onCardKey(ctx app.Context, e app.Event) {
	inField := e.Get("target").Get("id").String() == v.id
	switch key := dom.Key(e); {
	case v.popup.Gate().Pending():
		// The gate is about to show; until then the card takes no input.
	case key == "Escape":
		if !dom.Repeat(e) {
			v.popup.Close(Dismissed)
		}
	case key == "Tab" && (v.popup.List().Err == nil || inField == e.Get("shiftKey").Bool()):
		v.popup.Close(Dismissed) // unless it moves between the field and Retry
	case key == "ArrowDown":
		v.popup.Highlight(v.popup.List().Highlight + 1)
	case key == "ArrowUp":
		v.popup.Highlight(v.popup.List().Highlight - 1)
	case key == "Enter" && inField:
		if !dom.Repeat(e) {
			v.popup.PickHighlighted()
		}
	default:
		ctx.PreventUpdate()
		return
	}
	e.PreventDefault()
}
