package sessions

import (
	_ "embed"

	"github.com/interlock/interlock/ui/primitives"
)

//go:embed sessions.css
var css string

// Styles is this package's CSS. It needs primitives.Styles too.
var Styles = primitives.Stylesheet{Path: "/interlock-sessions.css", CSS: css}
