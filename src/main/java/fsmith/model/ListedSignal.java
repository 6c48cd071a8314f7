package fsmith.model;

/**
 * A signal of a waveform or table, with its likely role.
 *
 * @param width 0 where only its values tell
 */
public record ListedSignal(String path, int width, Role role) {}
