// Grants one of four requests in turn. A grant lasts for as long as its request does.
module arbiter (
    input  wire       clk,
    input  wire       rst,
    input  wire [3:0] req,
    output reg  [3:0] grant
);
  reg [1:0] last, next;
  integer offset;

  always @* begin
    next = last;
    for (offset = 3; offset >= 1; offset = offset - 1) if (req[(last+offset)%4]) next = last + offset;
    if (|(grant & req)) next = last;
  end

  always @(posedge clk) begin
    last  <= rst ? 2'd3 : next;
    grant <= rst ? 4'b0 : req & (4'b1 << next);
  end
endmodule
