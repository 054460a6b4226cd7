package demos

import (
	"crypto/rand"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/consent"
)

// Secret replaces a secret that nothing uses.
type Secret struct {
	app.Compo
	Locale locales.Locale
}

// Render implements app.Composer.
func (d *Secret) Render() app.UI {
	return app.Div().Body(&consent.MCPSecret{Locale: d.Locale, Replace: func() (string, error) { return rand.Text(), nil }})
}
