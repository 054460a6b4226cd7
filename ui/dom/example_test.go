package dom_test

import (
	"fmt"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

// There is one element either way, so a field after it keeps its text and focus.
func ExampleWhen() {
	for _, failed := range []bool{false, true} {
		fmt.Println(app.HTMLString(dom.When(failed, func() app.UI { return app.P().Text("Not saved") })))
	}
	// Output:
	// <template></template>
	// <p>Not saved</p>
}

// A component adds in OnMount, and undoes in OnDismount.
func ExampleEffects() {
	var effects dom.Effects
	effects.Add(func() { fmt.Println("unlock scrolling") })
	effects.Add(func() { fmt.Println("stop listening") })

	effects.Undo()
	effects.Undo() // nothing is left
	// Output:
	// stop listening
	// unlock scrolling
}
