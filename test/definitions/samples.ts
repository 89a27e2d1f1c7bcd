/** Source files by name. `⇒` gives the definitions that start on a line, each with its last line, and is no part of the file. */
export const SAMPLES: Record<string, string> = {
  "store.ts": `import { a } from "./a";
const fs = require("fs");
export const LIMIT = 10, other = () => {};     ⇒ constant LIMIT 3; function other 3
export const { add, remove: drop } = actions;  ⇒ constant add 4; constant drop 4
let count;                                     ⇒ variable count 5
export class Store {                           ⇒ class Store 13
  static #size = 0;                            ⇒ field Store.#size 7
  constructor(private db: Db, plain: 1) {}     ⇒ method Store.constructor 8; field Store.db 8
  open(options: { quiet: boolean }) {          ⇒ method Store.open 12
    const local = 1;
    const close = () => local;                 ⇒ function Store.open.close 11
  }
}
interface Row {                                ⇒ interface Row 17
  id: string;                                  ⇒ field Row.id 15
  save(): void;                                ⇒ method Row.save 16
}
type Props = Base & { title?: string };        ⇒ type Props 18; field Props.title 18
enum Mode { Read, Write = 1 << 2, Both }       ⇒ enum Mode 19; member Mode.Read 19; member Mode.Write 19; member Mode.Both 19
namespace Db { export const port = 1; }        ⇒ namespace Db 20; constant Db.port 20
describe("a store", () => {                    ⇒ test a store 23
  it.each([1])("opens a.b %i", () => {});      ⇒ test opens a.b %i 22
});`,
  "iterable.js": `class Rows {                   ⇒ class Rows 4
  *[Symbol.iterator]() {}                      ⇒ method Rows.[Symbol.iterator] 2
  [$kind]() {}                                 ⇒ method Rows.[$kind] 3
}`,
  "store.py": `import os
LIMIT = other = 10                             ⇒ constant LIMIT 2; variable other 2
if os:
    width, height = 1, 2                       ⇒ variable width 4; variable height 4
else:
    table: dict = {                            ⇒ variable table 7
    }
class Store:                                   ⇒ class Store 13
    size: int                                  ⇒ field Store.size 9
    @property                                  ⇒ method Store.open 13
    def open(self):
        local = 1
        return local`,
  "store.go": `package store
const (
\tRead Mode = iota                              ⇒ constant Read 3
\tWrite                                         ⇒ constant Write 4
)
var a, b = 1, f()                              ⇒ variable a 6; variable b 6
type Store struct {                            ⇒ struct Store 10
\tsync.Mutex
\tname, path string \`json:"x"\`                ⇒ field Store.name 9; field Store.path 9
}
type Opener interface{ Open() error }          ⇒ interface Opener 11; method Opener.Open 11
func TestOpen(t *testing.T) {                  ⇒ function TestOpen 16
\tvar local int
\tt.Run("an empty store", func(t *testing.T) { ⇒ test an empty store 15
\t})
}`,
  "store.rs": `mod db;                           ⇒ module db 1
pub const LIMIT: usize = 1;                    ⇒ constant LIMIT 2
pub struct Store {                             ⇒ struct Store 7
    #[serde(skip)]                             ⇒ field Store.hook 5
    pub(crate) hook: Box<dyn Fn(u8) -> Map<u8, u8>>,
    size: u8,                                  ⇒ field Store.size 6
}
enum Mode { Read = 1 << 2, Write { at: u8 } }  ⇒ enum Mode 8; member Mode.Read 8; member Mode.Write 8; field Mode.Write.at 8
thread_local! {
    static DEPTH: u8 = 0;                      ⇒ variable DEPTH 10
}
fn build() { quote! { fn made() {} } }         ⇒ function build 12`,
  "Store.java": `class Store {                   ⇒ class Store 6
  static final int LIMIT = 1, OTHER = 2;       ⇒ field Store.LIMIT 2; field Store.OTHER 2
  enum Mode { READ(1), WRITE }                 ⇒ enum Store.Mode 3; member Store.Mode.READ 3; member Store.Mode.WRITE 3
  record Row(int id) {}                        ⇒ class Store.Row 4; field Store.Row.id 4
  void open(int flags) { int local = 1; }      ⇒ method Store.open 5
}`,
  "store.c": `#define LIMIT 10                   ⇒ macro LIMIT 1
/*
#define GONE 1
*/
struct store {                                 ⇒ struct store 11
\tchar __user *name, path[LIMIT];               ⇒ field store.name 6; field store.path 6
#define FLAG(n) \\                              ⇒ macro store.FLAG 8
\t(1 << (n))
\tint (*open)(struct store *self);              ⇒ field store.open 9
\tstruct class *class __aligned(8);             ⇒ field store.class 10
};
enum { READ = 1 << 2, WRITE };                 ⇒ member READ 12; member WRITE 12
static const struct ops ops __initconst = {    ⇒ variable ops 15
\t.open = store_open,
};
struct forward;
int __must_check                               ⇒ function store_close 18
store_close(struct store *self);
EXPORT_SYMBOL(store_close);
SYSCALL_DEFINE1(shut, int, fd) { int local; }  ⇒ function SYSCALL_DEFINE1(shut) 20`,
  "store.hpp": `class Store {                    ⇒ class Store 7
 public:
  explicit Store(int size);                    ⇒ method Store.Store 3
  Row* find(const Key& key) const;             ⇒ method Store.find 4
  friend class Cache;
  std::map<int, Row> rows_ GUARDED_BY(lock_);  ⇒ field Store.rows_ 6
};`,
  "Store.cs": `using System;
namespace Db {                                 ⇒ namespace Db 12
  [Serializable]                               ⇒ class Db.Store 10
  public class Store : IOpener {
    private const int Limit = 1;               ⇒ field Db.Store.Limit 5
    public string Name { get; set; }           ⇒ property Db.Store.Name 6
    void IOpener.Open<T>(T key) {              ⇒ method Db.Store.Open 9
      var local = 1;
    }
  }
  enum Mode { Read }                           ⇒ enum Db.Mode 11; member Db.Mode.Read 11
}`,
  "store.rb": `module Db                         ⇒ module Db 11
  LIMIT = 1                                    ⇒ constant Db.LIMIT 2
  class Cache::Store < Base                    ⇒ class Db.Cache.Store 10
    attr_reader :name                          ⇒ field Db.Cache.Store.name 4
    def self.open                              ⇒ method Db.Cache.Store.open 7
      local = 1
    end
    def empty?() = true                        ⇒ method Db.Cache.Store.empty? 8
    alias []= empty?                           ⇒ method Db.Cache.Store.[]= 9
  end
end
it "opens a store" do                          ⇒ test opens a store 13
end`,
  "Store.php": `<?php
namespace App\\Db;                              ⇒ namespace App.Db 2
define('LIMIT', 1);                            ⇒ constant LIMIT 3
final class Store {                            ⇒ class Store 9
  const MODE = 1;                              ⇒ constant Store.MODE 5
  private ?int $size = 0;                      ⇒ field Store.size 6
  function __construct(private Db $db) {}      ⇒ method Store.__construct 7; field Store.db 7
  public static function open() { $a = 1; }    ⇒ method Store.open 8
}
enum Mode { case Read; }                       ⇒ enum Mode 10; member Mode.Read 10`,
  "Store.kt": `const val LIMIT = 1               ⇒ constant LIMIT 1
class Store(val name: String, plain: Int) {    ⇒ class Store 8; field Store.name 2
  val size: Int                                ⇒ field Store.size 4
    get() = 1
  fun \`opens a store\`() {                      ⇒ method Store.opens a store 7
    val local = 1
  }
}
enum class Mode { READ }                       ⇒ enum Mode 9; member Mode.READ 9
fun String.shout() = uppercase()               ⇒ function shout 10`,
  "Store.swift": `let limit = 1                  ⇒ constant limit 1
public struct Store {                          ⇒ struct Store 7
  var size = 0                                 ⇒ field Store.size 3
  init(size: Int) {                            ⇒ method Store.init 6
    let local = 1
  }
}
enum Mode { case read, write(Int) }            ⇒ enum Mode 8; member Mode.read 8; member Mode.write 8
protocol Opener { func open() }                ⇒ interface Opener 9; method Opener.open 9
extension Store { func close() {} }            ⇒ extension Store 10; method Store.close 10`,
  deploy: `#!/usr/bin/env bash
export TARGET=prod                             ⇒ constant TARGET 2
MODE=fast make
log::warn() {                                  ⇒ function log::warn 6
  local level=1
}
function clean-up { :; }                       ⇒ function clean-up 7`,
  "View.vue": `<template><p @click="open">Don't {{ size }}</p></template>
<!-- <script>function gone() {}</script> -->
<script setup lang="ts" generic="T extends A<B>">
const size: number = 1                         ⇒ constant size 4
function open(): void {}                       ⇒ function open 5
</script>`,
  "View.svelte": `<script>
  export let title;                            ⇒ variable title 2
</script>
<h1>{title}</h1>`,
};
