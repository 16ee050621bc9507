// Tsgen prints package api as TypeScript.
package main

import (
	"fmt"
	"reflect"

	"example/monorepo/api"
)

func main() {
	types := map[reflect.Kind]string{reflect.String: "string", reflect.Int: "number"}
	fmt.Printf("export const productsPath = %q;\n\nexport interface Product {\n", api.ProductsPath)
	for field := range reflect.TypeFor[api.Product]().Fields() {
		fmt.Printf("  %s: %s;\n", field.Tag.Get("json"), types[field.Type.Kind()])
	}
	fmt.Println("}")
}
