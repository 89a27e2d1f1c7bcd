// Reads file names, and prints each file's definitions as a line of JSON.
package main

import (
	"bufio"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
)

func receiver(function *ast.FuncDecl) (name string) {
	ast.Inspect(function.Recv.List[0].Type, func(node ast.Node) bool {
		if identifier, ok := node.(*ast.Ident); ok && name == "" {
			name = identifier.Name
		}
		return true
	})
	return name
}

func definitions(files *token.FileSet, root ast.Node, prefix string) [][]any {
	found := [][]any{}
	add := func(name string, first, node ast.Node) {
		start, end := files.PositionFor(first.Pos(), false), files.PositionFor(node.End()-1, false)
		found = append(found, []any{prefix + name, start.Line, start.Column - 1, end.Line})
		found = append(found, definitions(files, node, prefix+name+".")...)
	}
	ast.Inspect(root, func(node ast.Node) bool {
		if node == root {
			return true
		}
		switch node := node.(type) {
		case *ast.FuncDecl:
			name := node.Name.Name
			if node.Recv.NumFields() > 0 {
				name = receiver(node) + "." + name
			}
			add(name, node, node)
			return false
		case *ast.GenDecl:
			if node.Tok != token.TYPE {
				return true
			}
			for _, spec := range node.Specs {
				var first ast.Node = node
				if node.Lparen.IsValid() {
					first = spec
				}
				add(spec.(*ast.TypeSpec).Name.Name, first, spec)
			}
			return false
		}
		return true
	})
	return found
}

func main() {
	output := json.NewEncoder(os.Stdout)
	for paths := bufio.NewScanner(os.Stdin); paths.Scan(); {
		files := token.NewFileSet()
		if file, err := parser.ParseFile(files, paths.Text(), nil, parser.SkipObjectResolution); err != nil {
			output.Encode(nil)
		} else {
			output.Encode(definitions(files, file, ""))
		}
	}
}
