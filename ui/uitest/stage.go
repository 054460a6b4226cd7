package uitest

import (
	"fmt"
	"net/url"
	"reflect"
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
)

// stage is the root component of one spec's engine, until a route takes its place.
type stage struct {
	app.Compo
	render func() app.UI
	drawn  app.UI
	// home is the stage's address, if its engine has a router.
	home *url.URL

	ready chan struct{}
	// body is the context of <body>, which no navigation unmounts.
	body app.Context
}

func (s *stage) self() app.Composer { return s }

func (s *stage) OnMount(ctx app.Context) {
	if s.body.Src() == nil {
		s.body = contextOf(ctx, parentOf(&s.Compo))
		close(s.ready)
	}
}

func (s *stage) Render() app.UI {
	s.drawn = app.Div().Body(app.If(s.render != nil, func() app.UI { return s.render() }))
	return s.drawn
}

// run calls f on the engine's goroutine, and returns after the next frame.
func (s *stage) run(f func()) {
	done := make(chan struct{})
	s.body.Dispatch(func(ctx app.Context) {
		f()
		// Behind whatever f dispatched, so that the frame draws that too.
		ctx.Dispatch(func(ctx app.Context) { ctx.Defer(func(app.Context) { close(done) }) })
	})
	<-done
}

// flush waits for the renders that are due. It asks for none, which would hide
// a component's failure to ask.
func (s *stage) flush() { s.run(func() {}) }

// shown returns the components that the spec or the router made, and that are on the page.
func (s *stage) shown() []app.Composer {
	tree := s.drawn
	if !s.Mounted() {
		tree = s.body.Src()
	}
	return slices.DeleteFunc(outermost(tree), func(c app.Composer) bool { return !c.Mounted() })
}

// update runs change and renders the stage. go-app compares a component with the
// one that its owner has just made, so it sees no change in one that the spec
// keeps and hands over again: update redraws those itself.
func (s *stage) update(change func()) error {
	before := map[app.Composer]inputs{}
	s.run(func() {
		for _, c := range s.shown() {
			before[c] = inputsOf(c)
		}
		change()
		contextOf(s.body, s).Update()
	})
	for _, c := range s.shown() {
		if was, kept := before[c]; kept {
			if inputsOf(c).id != was.id {
				return fmt.Errorf("the CompoID of %T changed, which calls for a new one: make it in MountFunc's render", c)
			}
			s.redraw(c, was)
		}
	}
	return nil
}

func (s *stage) redraw(c app.Composer, was inputs) {
	contextOf(s.body, c).Dispatch(func(ctx app.Context) {
		if updater, ok := c.(app.Updater); ok && !reflect.DeepEqual(inputsOf(c), was) {
			updater.OnUpdate(ctx)
		}
	})
	s.flush()
}

// inputs are what an owner gives a component. Funcs, which never compare equal, are left out.
type inputs struct {
	id     string
	fields []any
}

func inputsOf(c app.Composer) (in inputs) {
	if keyed, ok := c.(app.DismountEnforcer); ok {
		in.id = keyed.CompoID()
	}
	for field, value := range reflect.Indirect(reflect.ValueOf(c)).Fields() {
		if field.IsExported() && field.Type != reflect.TypeFor[app.Compo]() && value.Kind() != reflect.Func {
			in.fields = append(in.fields, value.Interface())
		}
	}
	return in
}

// clear dismounts whatever is on the page.
func (s *stage) clear() {
	s.run(func() {
		s.render = nil
		if !s.Mounted() && s.home != nil {
			s.body.NavigateTo(s.home)
		}
		contextOf(s.body, s).Update()
	})
}
