package uitest

import (
	"cmp"
	"fmt"
	"os"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/web/live"
)

// The values of UITEST_ENGINE.
const (
	stockEngine = "stock"
	liveEngine  = "live"
)

func chosenEngine() string { return cmp.Or(os.Getenv("UITEST_ENGINE"), stockEngine) }

// start puts the stage on a new engine, since an engine's states cannot be listed
// or cleared. The last one cannot stop either: it idles, with nothing to draw.
func (s *stage) start(engine string) error {
	switch engine {
	case stockEngine:
		s.home = app.Window().URL()
		app.Route(s.home.Path, s.self)
		go app.RunWhenOnBrowser()
	case liveEngine:
		go live.Run(s)
	default:
		return fmt.Errorf("UITEST_ENGINE is %q: want stock or live", engine)
	}
	<-s.ready
	return nil
}
