// Takes over a button's level once it has differed for five cycles, and marks each press.
module debouncer (
    input  wire clk,
    input  wire rst,
    input  wire button,
    output reg  level,
    output wire pressed
);
  reg [2:0] count;
  wire settled = button != level && count == 4;

  always @(posedge clk) begin
    count <= rst || button == level || settled ? 3'd0 : count + 3'd1;
    level <= !rst && level ^ settled;
  end

  assign pressed = settled && button;
endmodule
