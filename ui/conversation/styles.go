package conversation

import (
	_ "embed"

	"github.com/interlock/interlock/ui/primitives"
)

var (
	//go:embed composer.css
	composerCSS string
	//go:embed transcript.css
	transcriptCSS string
	//go:embed changes.css
	changesCSS string
	//go:embed agent.css
	agentCSS string
)

// Styles is this package's CSS. It needs primitives.Styles too.
var Styles = primitives.Stylesheet{Path: "/interlock-conversation.css", CSS: composerCSS + transcriptCSS + changesCSS + agentCSS}
