package uitest

import (
	"cmp"
	"fmt"
	"os"
	"sync"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/web/live"
)

// startEngine puts the stage on the engine that UITEST_ENGINE names.
var startEngine = sync.OnceValue(func() error {
	switch name := cmp.Or(os.Getenv("UITEST_ENGINE"), "stock"); name {
	case "stock":
		app.RouteWithRegexp(".*", func() app.Composer { return theStage })
		go app.RunWhenOnBrowser()
	case "live":
		go live.Run(theStage)
	default:
		return fmt.Errorf("UITEST_ENGINE is %q: want stock or live", name)
	}
	<-theStage.mounted
	return nil
})
