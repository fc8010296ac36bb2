package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/rules"
)

// inspect visits each node of the program's Go files, tests aside. File names start at the module's root.
func inspect(t *testing.T, visit func(file string, line int, node ast.Node)) {
	const root = "../../"
	positions := token.NewFileSet()
	for _, top := range []string{"cmd", "engine", "report", "rules"} {
		err := filepath.WalkDir(root+top, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
				return err
			}
			parsed, err := parser.ParseFile(positions, name, nil, parser.SkipObjectResolution)
			if err != nil {
				return err
			}
			file := strings.TrimPrefix(filepath.ToSlash(name), root)
			for node := range ast.Preorder(parsed) {
				visit(file, positions.Position(node.Pos()).Line, node)
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

// stringOf returns the text of a string literal, or nothing.
func stringOf(node ast.Node) string {
	literal, ok := node.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return ""
	}
	text, _ := strconv.Unquote(literal.Value) // the parser has accepted it
	return text
}

func TestOnlyRulesSpellTheirCodes(t *testing.T) {
	codes := map[string]bool{}
	for _, rule := range rules.All() {
		codes[rule.Code] = true
	}
	inspect(t, func(file string, line int, node ast.Node) {
		text := stringOf(node)
		isEnginesOwn := path.Dir(file) == "engine" && (text == engine.InputError || text == engine.RuleError)
		// The JSON report has a freshness of the same spelling as a code.
		isFreshness := file == "engine/handoff/age.go" && text == string(handoff.Stale)
		// The scanner looks for that plain word in a dummy password.
		isWord := file == "engine/secret/random.go" && text == "placeholder"
		if codes[text] && !strings.HasPrefix(file, "rules/") && !isEnginesOwn && !isFreshness && !isWord {
			t.Errorf("%s:%d spells the code %s; choose the rule by a tag", file, line, text)
		}
	})
}

func TestPackageEngineNamesNoDialect(t *testing.T) {
	inspect(t, func(file string, line int, node ast.Node) {
		if path.Dir(file) != "engine" {
			return
		}
		if slices.Contains(handoff.Dialects(), handoff.Dialect(stringOf(node))) || isDialectConstant(node) {
			t.Errorf("%s:%d names a dialect; let a field of dialect.Dialect say what is particular to it", file, line)
		}
	})
}

// isDialectConstant reports a name such as handoff.DialectTask.
func isDialectConstant(node ast.Node) bool {
	selector, ok := node.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	from, ok := selector.X.(*ast.Ident)
	name := selector.Sel.Name
	return ok && from.Name == "handoff" && strings.HasPrefix(name, "Dialect") && name != "Dialect"
}

func TestNothingChangesTheWorkingFolder(t *testing.T) {
	inspect(t, func(file string, line int, node ast.Node) {
		if selector, ok := node.(*ast.SelectorExpr); ok && selector.Sel.Name == "Chdir" {
			t.Errorf("%s:%d calls Chdir; use a workspace", file, line)
		}
	})
}
