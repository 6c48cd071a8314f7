// A 1011 detector written as a shift register, for `fsmith refine --oracle` to question.
module detect_1011_oracle (
    input  wire clk,
    input  wire rst,
    input  wire in,
    output wire out
);
  reg [2:0] history;

  always @(posedge clk) history <= rst ? 3'b000 : {history[1:0], in};

  assign out = {history, in} == 4'b1011;
endmodule
