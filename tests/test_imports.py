from graphlib import TopologicalSorter

import grimp


def test_no_module_imports_one_that_imports_it():
    """Imports inside functions, and those for type checking, count too."""
    graph = grimp.build_graph("arena", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "arena.core.context" in list(TopologicalSorter(imports).static_order())
