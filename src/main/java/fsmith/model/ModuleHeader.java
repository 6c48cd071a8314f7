package fsmith.model;

import java.util.List;

/** The name and ports of an existing Verilog module. */
public record ModuleHeader(String name, List<Port> inputs, List<Port> outputs) {}
