"""Writes registry.h and registry.c: what vk.xml says of Vulkan 1.3 and of the extensions in extensions.txt.

That is the entry points, the extensions, and where each feature and property lies in each struct that reports it.
"""
import argparse
import re
from pathlib import Path
from typing import Iterator, NamedTuple, Optional
from xml.etree.ElementTree import Element, parse

MINOR_VERSION = 3
LEVELS = {"VkInstance": "INSTANCE", "VkPhysicalDevice": "PHYSICAL_DEVICE",
          "VkDevice": "DEVICE", "VkQueue": "DEVICE", "VkCommandBuffer": "DEVICE"}
CLEARING_COMMANDS = {"vkCmdBeginRenderPass", "vkCmdEndRenderPass"}  # In graphics.c.
# Members that go by another name in the struct of their Vulkan version.
RENAMED = {("VkPhysicalDeviceSubgroupProperties", "supportedStages"): "subgroupSupportedStages",
           ("VkPhysicalDeviceSubgroupProperties", "supportedOperations"): "subgroupSupportedOperations",
           ("VkPhysicalDeviceSubgroupProperties", "quadOperationsInAllStages"): "subgroupQuadOperationsInAllStages"}


class Need(NamedTuple):
    """A command or a type that a version or an extension brings."""
    tag: str
    name: str
    minor_version: int
    extension: Optional[str]


def is_vulkan(element: Element) -> bool:
    return "vulkan" in element.get("api", "vulkan").split(",")


def name_of(element: Element) -> str:
    return element.get("name") or element.findtext("name") or element.findtext("proto/name") or ""


def declaration(element: Element) -> str:
    for comment in element.findall("comment"):
        element.remove(comment)
    return " ".join("".join(element.itertext()).split())


class Registry:
    def __init__(self, root: Element, listed: dict[str, bool]) -> None:
        """`listed` says of each extension whether it is offered."""
        self.listed = listed
        self.definitions = {name_of(each): each for path in ("types/type", "commands/command", "extensions/extension")
                            for each in root.findall(path) if is_vulkan(each)}
        versions = {each: int(each.attrib["number"].split(".")[1])
                    for each in root.findall("feature") if is_vulkan(each)}
        versions = {each: minor for each, minor in versions.items() if minor <= MINOR_VERSION}
        self.present = {*listed, *map(name_of, versions)}
        self.needs = [need for each, minor in versions.items() for need in self.needs_of(each, minor, None)]
        self.needs += [need for name in listed for need in self.needs_of(self.definitions[name], 0, name)]
        for name in listed:
            assert self.holds(self.definitions[name].get("depends")), f"{name} depends on what is not offered"

    def holds(self, depends: Optional[str]) -> bool:
        """In these expressions + is "and" and a comma "or"."""
        text = re.sub(r"[\w:]+", lambda name: str(name[0] in self.present), depends or "VK_VERSION_1_0")
        return bool(eval(text.replace("+", " and ").replace(",", " or ")))

    def needs_of(self, owner: Element, minor_version: int, extension: Optional[str]) -> Iterator[Need]:
        for block in owner.findall("require"):
            if is_vulkan(block) and self.holds(block.get("depends")):
                yield from (Need(each.tag, name_of(each), minor_version, extension)
                            for each in block if each.tag in ("command", "type"))

    def resolve(self, name: str) -> Element:
        alias = self.definitions[name].get("alias")
        return self.resolve(alias) if alias else self.definitions[name]


def write_extensions(registry: Registry, header: list[str], source: list[str]) -> None:
    header += ["typedef enum weir_vk_extension {", *(f"  WEIR_{name}," for name in registry.listed),
               "  WEIR_VK_EXTENSION_COUNT", "} weir_vk_extension;"]
    source.append("const weir_vk_extension_row weir_vk_extensions[] = {")
    for name, is_offered in registry.listed.items():
        extension = registry.definitions[name]
        version = next(each for each in extension.iter("enum") if name_of(each).endswith("_SPEC_VERSION"))
        level = "WEIR_VK_" + extension.attrib["type"].upper()
        source.append(f'  {{{{"{name}", {name_of(version)}}}, {level}, {int(is_offered)}}},')
    source.append("};")


def write_entry_points(registry: Registry, header: list[str], source: list[str]) -> None:
    """A command for graphics queues alone is defined here, as a refusal."""
    rows, declared = [], set()
    for need in registry.needs:
        if need.tag != "command":
            continue
        command = registry.resolve(need.name)
        name, parameters = name_of(command), list(filter(is_vulkan, command.findall("param")))
        level = LEVELS.get(parameters[0].findtext("type", ""), "GLOBAL")
        extension = f"WEIR_{need.extension}" if need.extension else "WEIR_VK_EXTENSION_COUNT"
        rows.append(f'  {{"{need.name}", (PFN_vkVoidFunction)weir_{name}, WEIR_VK_{level}, '
                    f"{need.minor_version}, {extension}}},")
        if name in declared:
            continue
        declared.add(name)
        signature = f"{command.findtext('proto/type')} weir_{name}({', '.join(map(declaration, parameters))})"
        # Without the registry's names for parameters, which are not the driver's.
        header.append(f"extern __typeof__(*(PFN_{name})0) weir_{name};")
        is_graphics = name.startswith("vkCmd") and not re.search("COMPUTE|TRANSFER", command.attrib["queues"].upper())
        if is_graphics and name not in CLEARING_COMMANDS:
            source.append(f'{signature} {{\n  weir_vk_refuse_command(commandBuffer, "{name}");\n}}')
    source += ["const weir_vk_entry_point weir_vk_entry_points[] = {", *rows, "  {0}", "};"]


def write_structs(registry: Registry, kind: str, header: list[str], source: list[str]) -> None:
    """Gathers the members of all structs that extend VkPhysicalDeviceKIND2 into one."""
    flat = f"weir_vk_{kind.lower()}"
    structs = [registry.resolve(need.name) for need in registry.needs if need.tag == "type"]
    structs = [each for each in dict.fromkeys(structs)
               if f"VkPhysicalDevice{kind}2" in each.get("structextends", "").split(",")]
    members: dict[str, str] = {}
    source.append(f"const weir_vk_member {flat}_members[] = {{")
    for struct in [registry.definitions[f"VkPhysicalDevice{kind}"], *structs]:
        owner, own = name_of(struct), list(filter(is_vulkan, struct.findall("member")))
        tag = own[0].get("values", f"VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_{kind.upper()}_2")
        start = "" if own[0].get("values") else f"offsetof({owner}2, {kind.lower()}) + "
        lengths = {each.get("len") for each in own}  # Lists are the caller's memory, and are filled by hand.
        for member in own:
            name, text = name_of(member), declaration(member)
            if name == "sType" or name in lengths or "*" in text:
                continue
            shared = RENAMED.get((owner, name), name)
            members.setdefault(shared, text.replace(name, shared))
            source.append(f'  {{"{shared}", {tag}, {start}offsetof({owner}, {name}), '
                          f"offsetof({flat}, {shared}), sizeof(({owner}){{0}}.{name})}},")
    source += ["  {0}", "};"]
    header += [f"typedef struct {flat} {{", *(f"  {text};" for text in members.values()), f"}} {flat};"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("registry", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--old-spirv-headers", action="store_true")
    arguments = parser.parse_args()
    lines = Path(__file__).with_name("extensions.txt").read_text().splitlines()
    listed = {line.split()[0]: not (line.endswith("*") and arguments.old_spirv_headers)
              for line in lines if line.startswith("VK_")}
    registry = Registry(parse(arguments.registry).getroot(), listed)

    notice = "// Generated from vk.xml by runtime/vulkan/registry/generate.py."
    header = [notice, "#include <vulkan/vulkan_core.h>",
              f"#define WEIR_VK_CURRENT_SPIRV {int(not arguments.old_spirv_headers)}",
              f"#define WEIR_VK_API_VERSION VK_MAKE_API_VERSION(0, 1, {MINOR_VERSION}, VK_HEADER_VERSION)"]
    source = [notice, '#include "driver.h"']
    write_extensions(registry, header, source)
    write_entry_points(registry, header, source)
    for kind in "Features", "Properties":
        write_structs(registry, kind, header, source)
    for name, text in ("registry.h", header), ("registry.c", source):
        (arguments.folder / name).write_text("\n".join(text) + "\n")


if __name__ == "__main__":
    main()
