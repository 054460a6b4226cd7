package uitest

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"sync"
	_ "unsafe" // for go:linkname

	"github.com/maxence-charriere/go-app/v10/pkg/app"
)

// What go-app and package testing keep to themselves, and a spec needs.

// private points to a field of the struct that owner points to.
func private[T any](owner any, name string) *T {
	field := reflect.ValueOf(owner).Elem().FieldByName(name)
	if !field.IsValid() || field.Type() != reflect.TypeFor[T]() {
		panic(fmt.Sprintf("uitest needs %T to have a field %s of type %v", owner, name, reflect.TypeFor[T]()))
	}
	return (*T)(field.Addr().UnsafePointer())
}

// contextOf returns the context that ctx's engine would give to an element.
func contextOf(ctx app.Context, element app.UI) app.Context {
	*private[app.UI](&ctx, "sourceElement") = element
	return ctx
}

func parentOf(c *app.Compo) app.UI { return *private[app.UI](c, "parentElement") }

// outermost returns the components of a tree that no other component in it draws.
func outermost(tree ...app.UI) (found []app.Composer) {
	for _, node := range tree {
		switch node := node.(type) {
		case app.Composer:
			found = append(found, node)
		case app.HTML:
			found = append(found, outermost(*private[[]app.UI](node, "children")...)...)
		}
	}
	return found
}

// router is the table that app.Route fills, which has no way to remove a route.
//
//go:linkname router github.com/maxence-charriere/go-app/v10/pkg/app.routes
var router struct {
	sync.RWMutex
	exact    map[string]func() app.Composer
	patterns []patternRoute
}

type patternRoute struct {
	pattern *regexp.Regexp
	page    func() app.Composer
}

// anyPath is the pattern of the kit's own route.
var anyPath = regexp.MustCompile("")

// setFallback routes every path that has no route to page, which may be nil.
//
// It also lets a pattern that is registered again replace its page, as a path
// does. go-app would keep the first, with whatever an earlier spec gave it.
func setFallback(page func() app.Composer) {
	router.Lock()
	defer router.Unlock()
	var kept []patternRoute
	for _, route := range router.patterns {
		same := slices.IndexFunc(kept, func(r patternRoute) bool { return r.pattern.String() == route.pattern.String() })
		switch {
		case route.pattern == anyPath:
		case same >= 0:
			kept[same] = route
		default:
			kept = append(kept, route)
		}
	}
	if page != nil {
		kept = append(kept, patternRoute{anyPath, page})
	}
	router.patterns = kept
}
