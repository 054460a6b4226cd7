package icon_test

import (
	"fmt"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/icon"
)

func ExampleIcon_UI() {
	const minus icon.Icon = "M3 8h10"
	button := app.Button().Aria("label", "Zoom out").Body(minus.UI())
	fmt.Println(strings.Contains(app.HTMLString(button), `aria-hidden="true"><path d="M3 8h10"/>`))
	// Output: true
}
