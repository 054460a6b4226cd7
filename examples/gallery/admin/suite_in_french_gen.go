// Code generated from overrides/*.toml by locales/generate. DO NOT EDIT.

package admin

import "github.com/interlock/interlock/locales"

var suiteInFrench = locales.Catalog{
	"fr": {
		"command.current":      "Actuelle",
		"command.filter":       "Filtrer les options",
		"command.loading":      "Chargement…",
		"command.noMatch":      "Aucune option ne correspond.",
		"command.selectFailed": "Échec. {{.Cause}}",
		"command.selecting":    "Traitement de « {{.Option}} »…",
		"modal.cancel":         "Annuler",
		"modal.close":          "Fermer",
	},
}
