package conversation

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
)

func (v *entryView) question(t locales.Messages) []app.UI { return v.request(t) }
